package slotwise.train.rollout;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import slotwise.agent.network.Selection;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.eval.Workers;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.engine.Device;

/**
 * Spreads episodes over threads. Workloads are cut into shards that do not depend on the thread
 * count, and the shards' results are summed in order, so any number of threads gives the same bits.
 */
public final class Collector<S, W> {
  private final TrainingTask<S, W> problem;
  private final TrainingConfig recipe;
  private final Device device;
  private final Workers workers;
  private final Map<Integer, Rollouts<S, W>> byWorker = new ConcurrentHashMap<>();
  private final OrderedSum sum = new OrderedSum();

  /** Handles the workloads in [from, to) in lockstep. */
  @FunctionalInterface
  private interface Batch<S, W> {
    EpisodeStats run(Rollouts<S, W> rollouts, int from, int to);
  }

  public Collector(
      TrainingTask<S, W> problem, TrainingConfig recipe, Device device, Workers workers) {
    this.problem = problem;
    this.recipe = recipe;
    this.device = device;
    this.workers = workers;
  }

  /** Writes the loss's gradient, summed over all the rollouts' decisions. */
  public EpisodeStats gradient(List<W> workloads, int iteration, float[] gradient) {
    sum.begin(gradient);
    int copies = recipe.rollouts();
    return inShards(
        workloads.size(),
        copies,
        (rollouts, from, to) ->
            rollouts.learn(
                workloads.subList(from, to),
                iteration,
                episode ->
                    Seeds.stream(
                        recipe.seed(),
                        Purpose.TRAINING_ACTIONS,
                        iteration,
                        (long) from * copies + episode)),
        (rollouts, shard) -> {
          float[] part = sum.borrow();
          rollouts.drainGradient(part);
          sum.add(shard, part);
        });
  }

  /** The mean objective per job. Each call makes the same random draws, so scores compare well. */
  public double score(List<W> workloads, Selection selection) {
    return inShards(
            workloads.size(),
            1,
            (rollouts, from, to) ->
                rollouts.play(
                    workloads.subList(from, to),
                    selection,
                    episode ->
                        Seeds.stream(0, Purpose.VALIDATION_ACTIONS, 0, from + (long) episode)),
            (rollouts, shard) -> {})
        .score();
  }

  public Stream<PhaseClock> clocks() {
    return byWorker.values().stream().map(Rollouts::clock);
  }

  private EpisodeStats inShards(
      int workloads, int copies, Batch<S, W> batch, ObjIntConsumer<Rollouts<S, W>> afterShard) {
    int perBatch = Math.max(1, device.lockstepEpisodes() / copies);
    int perShard = Math.max(perBatch, ceilDiv(workloads, device.maxShards()));
    var tallies = new EpisodeStats[ceilDiv(workloads, perShard)];
    workers.run(
        tallies.length,
        (worker, shard) -> {
          Rollouts<S, W> rollouts =
              byWorker.computeIfAbsent(
                  worker, unused -> new Rollouts<>(problem, recipe, device.newEngine()));
          int end = Math.min(workloads, (shard + 1) * perShard);
          EpisodeStats tally = EpisodeStats.ZERO;
          for (int from = shard * perShard; from < end; from += perBatch) {
            tally = tally.plus(batch.run(rollouts, from, Math.min(end, from + perBatch)));
          }
          tallies[shard] = tally;
          afterShard.accept(rollouts, shard);
        });
    return Arrays.stream(tallies).reduce(EpisodeStats.ZERO, EpisodeStats::plus);
  }

  private static int ceilDiv(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
  }
}
