package slotwise.eval.jobs;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.ToDoubleFunction;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.objective.DeadlineMisses;
import slotwise.env.objective.WaitLimit;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobColumn;
import slotwise.env.workload.Jobset;

/**
 * The figures that depend on the objective, or on the jobs' weights and deadlines.
 *
 * @param score the objective's own figure, with any penalty for long waits
 * @param withoutPenalty the same without it
 * @param meanWeightedSlowdown present if the jobs have weights
 * @param deadlineMisses the share of jobs that finished late, present if the jobs have deadlines
 * @param overWaitLimit the jobs that waited longer than the limit, if there is one
 */
public record ObjectiveMetrics(
    double score,
    double withoutPenalty,
    OptionalDouble meanWeightedSlowdown,
    OptionalDouble deadlineMisses,
    OptionalInt overWaitLimit) {

  /** Takes the scores that are known already, by their objectives. */
  static ObjectiveMetrics of(
      List<Schedule> schedules, Objective objective, Map<Objective, Double> known) {
    Map<Objective, Double> scores = new HashMap<>(known);
    ToDoubleFunction<Objective> score =
        wanted -> scores.computeIfAbsent(wanted, unused -> wanted.score(schedules));
    ColumnNames columns = Jobset.columnsOf(schedules.stream().map(Schedule::jobs).toList());
    return new ObjectiveMetrics(
        score.applyAsDouble(objective),
        score.applyAsDouble(WaitLimit.baseOf(objective)),
        columns.has(JobColumn.WEIGHT)
            ? OptionalDouble.of(score.applyAsDouble(Objective.WEIGHTED_SLOWDOWN))
            : OptionalDouble.empty(),
        columns.has(JobColumn.DEADLINE)
            ? OptionalDouble.of(score.applyAsDouble(new DeadlineMisses()))
            : OptionalDouble.empty(),
        objective instanceof WaitLimit limit
            ? OptionalInt.of(
                (int)
                    Arrays.stream(JobMetrics.perJob(schedules, Schedule::waitTicks))
                        .filter(wait -> wait > (double) limit.ticks())
                        .count())
            : OptionalInt.empty());
  }
}
