package slotwise.experiment.chart;

import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A recording of a few policies' decisions, to be stepped through and played.
 *
 * @param script the name of the report's script that draws this kind of environment
 * @param data what that script reads, to be written as JSON
 */
public record Replay(String title, String note, String script, Object data) implements Chart {
  /** No policy's part of a replay has more decisions, so that the page stays small. */
  public static final int MOST_FRAMES = 600;

  /**
   * The times at which a replay can stand: those of any side's decisions, and its end. Each side
   * gives its figures for all of them, so that two sides are always compared at the same time.
   */
  public static NavigableSet<Long> moments(Stream<Long> decisions, long end) {
    return Stream.concat(decisions, Stream.of(end)).collect(Collectors.toCollection(TreeSet::new));
  }

  /** A probability to three decimals, which is all that a replay shows. */
  public static float rounded(double probability) {
    return (float) Math.round(1_000 * probability) / 1_000;
  }

  /** Stands in for a replay that would not show what was measured. */
  public static Chart unrepeatable(String policy) {
    return new Omitted(
        "There is no replay, because "
            + policy
            + " acted differently when its episode was run again. A rule must draw only from the random generator that it is given, and forget each episode in beginEpisode.");
  }
}
