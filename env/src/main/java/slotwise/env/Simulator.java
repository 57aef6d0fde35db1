package slotwise.env;

/**
 * An environment that keeps the schedule of its episode.
 *
 * @param <R> the schedule of one episode
 */
public interface Simulator<S, W, R> extends Environment<S, W> {
  /** What was run in this episode, where and when. */
  R schedule();
}
