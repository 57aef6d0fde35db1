package slotwise.eval;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import slotwise.agent.Policy;
import slotwise.env.Simulator;
import slotwise.eval.stats.Groups;
import slotwise.eval.waits.JobWaits;

/**
 * How one kind of environment is played, checked and measured. It is all that the {@link Evaluator}
 * knows of an environment.
 *
 * @param <S> the state that a policy sees
 * @param <W> the workload of one episode
 * @param <R> the schedule of one episode
 * @param <M> the metrics of one policy over all episodes
 */
public interface Testbed<S, W, R, M> {
  /** The score's name for people, such as "mean slowdown". */
  String scoreName();

  /** A simulator for one thread, on which this policy will play. */
  Simulator<S, W, R> newSimulator(Policy<S> policy);

  /** How many jobs or requests the workload has. */
  int jobsIn(W workload);

  /** Describes the first thing found that makes the schedule impossible. */
  Optional<String> firstFault(R schedule);

  /** What each job or request cost, in the order of the schedules. The score is their mean. */
  double[] costs(List<R> schedules);

  default Groups.Costs kindOfCosts() {
    return Groups.Costs.DELAYS;
  }

  /** How long each job or request waited, in the same order. */
  JobWaits waits(List<R> schedules);

  /** What these workloads are like, so that a test can be told from a policy's training. */
  Map<Trait, Double> traits(List<W> workloads);

  /** Readies whatever these contenders' metrics need beyond their own schedules. */
  BiFunction<Contender<S>, Playthrough<R>, M> measurer(
      List<Contender<S>> contenders, List<W> workloads, Workers workers);

  /** The figure that policies are ranked by. Lower is better. */
  double score(M metrics);
}
