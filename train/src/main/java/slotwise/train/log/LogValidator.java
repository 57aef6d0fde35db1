package slotwise.train.log;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import slotwise.agent.Policy;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.Seeds;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.hpc.LogWorkloads;
import slotwise.eval.Episodes;
import slotwise.eval.Workers;
import slotwise.eval.hpc.LogMetrics;
import slotwise.eval.stats.Groups;
import slotwise.eval.stats.Outcome;
import slotwise.eval.stats.Statistics;
import slotwise.train.rollout.Validator;

/**
 * Replays the validation part of each log. The score is the geometric mean of the logs' mean costs,
 * so that every log counts alike.
 */
public final class LogValidator implements Validator<ClusterState> {
  private final LogWorkloads logs;
  private final Objective objective;
  private final boolean needsProof;
  private final Workers workers;
  private List<Replayed> underStart = List.of();
  private List<Replayed> underEasy = List.of();

  /** One log under one policy. Its costs are those of each job. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Replayed(double[] costs, long longestWait) {}

  /** With {@code needsProof}, a gain over the first policy counts only if it is beyond chance. */
  public LogValidator(LogWorkloads logs, Objective objective, boolean needsProof, Workers workers) {
    this.needsProof = needsProof;
    this.logs = logs;
    this.objective = objective;
    this.workers = workers;
  }

  @Override
  public Outcome validate(
      Supplier<Policy<ClusterState>> candidate, Supplier<Policy<ClusterState>> start) {
    if (underStart.isEmpty()) {
      underStart = replay(start);
      underEasy = replay(LogRules::easy);
    }
    List<Replayed> replays = replay(candidate);
    return new Outcome(
        overall(replays.stream().mapToDouble(log -> Statistics.mean(log.costs())).toArray()),
        (!needsProof || gainsBeyondChance(replays)) && starving(replays) <= starving(underStart));
  }

  /** A score of 0 or less has no logarithm, and then the plain mean must do. */
  private static double overall(double[] scores) {
    return Arrays.stream(scores).allMatch(score -> score > 0)
        ? StrictMath.exp(Arrays.stream(scores).map(StrictMath::log).average().orElseThrow())
        : Statistics.mean(scores);
  }

  /** Compares the two on the same runs of consecutive jobs, with each log's costs scaled alike. */
  private boolean gainsBeyondChance(List<Replayed> replays) {
    var groups =
        new Groups(replays.stream().mapToInt(log -> log.costs().length), Groups.Costs.DELAYS);
    return groups
        .pairedDifference(groups.sample(scaled(replays)), groups.sample(scaled(underStart)))
        .filter(difference -> difference.high() < 0)
        .isPresent();
  }

  private double[] scaled(List<Replayed> replays) {
    return IntStream.range(0, replays.size())
        .boxed()
        .flatMapToDouble(
            log -> {
              double total = Math.abs(Arrays.stream(underStart.get(log).costs()).sum());
              return Arrays.stream(replays.get(log).costs())
                  .map(cost -> total == 0 ? cost : cost / total);
            })
        .toArray();
  }

  /** On how many logs some job waits too long. */
  private long starving(List<Replayed> replays) {
    return IntStream.range(0, replays.size())
        .filter(
            log ->
                (double) replays.get(log).longestWait()
                    > LogMetrics.WAIT_LIMIT * (double) underEasy.get(log).longestWait())
        .count();
  }

  private List<Replayed> replay(Supplier<Policy<ClusterState>> policies) {
    return workers.map(
        logs.validation(),
        jobs -> {
          var simulator = new LogSimulator(logs.logOf(jobs).cluster(), objective);
          Episodes.play(
              simulator,
              jobs,
              policies.get(),
              Seeds.stream(0, Seeds.Purpose.VALIDATION_ACTIONS, 0, 0));
          Schedule schedule = simulator.schedule();
          return new Replayed(
              objective.costs(List.of(schedule)), LogFitness.waits(schedule).getMax());
        });
  }
}
