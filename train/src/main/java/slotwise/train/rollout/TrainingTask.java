package slotwise.train.rollout;

import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.Workloads;
import slotwise.env.observe.Layout;

/**
 * What to learn.
 *
 * @param <S> the state that a policy sees
 * @param <W> the workload of one episode
 * @param environments gives a new environment
 * @param teacher the rule that imitation copies, one for each thread
 * @param warmStart gives a training workload the queue that it would inherit in a long run
 * @param tickCost what a training episode is charged for each tick that it lasts
 */
public record TrainingTask<S, W>(
    Supplier<? extends Environment<S, W>> environments,
    Layout<S> layout,
    Workloads<W> workloads,
    Supplier<Policy<S>> teacher,
    UnaryOperator<W> warmStart,
    double tickCost) {
  /** A task whose training episodes are whole. */
  public TrainingTask(
      Supplier<? extends Environment<S, W>> environments,
      Layout<S> layout,
      Workloads<W> workloads,
      Supplier<Policy<S>> teacher) {
    this(environments, layout, workloads, teacher, UnaryOperator.identity(), 0);
  }

  /** A workload to learn from, which depends only on the arguments. */
  public W training(long seed, int round, int index) {
    return warmStart.apply(workloads.training(seed, round, index));
  }
}
