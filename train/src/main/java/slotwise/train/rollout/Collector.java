package slotwise.train.rollout;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ObjIntConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import slotwise.agent.network.Selection;
import slotwise.env.Seeds;
import slotwise.eval.Workers;
import slotwise.train.engine.Device;

/**
 * Spreads episodes over threads. Workloads are cut into shards that do not depend on the thread
 * count, and the shards' results are summed in order, so any number of threads gives the same bits.
 */
public final class Collector<S, W> {
  private final TrainingTask<S, W> task;
  private final Device device;
  private final Workers workers;
  private final Map<Integer, Rollouts<S, W>> byWorker = new ConcurrentHashMap<>();

  public Collector(TrainingTask<S, W> task, Device device, Workers workers) {
    this.task = task;
    this.device = device;
    this.workers = workers;
  }

  public TrainingTask<S, W> task() {
    return task;
  }

  public Workers workers() {
    return workers;
  }

  /** The mean objective per job. Each call makes the same random draws, so scores compare well. */
  public double score(List<W> workloads, Selection selection) {
    LongFunction<RandomGenerator> randoms =
        episode -> Seeds.stream(0, Seeds.Purpose.VALIDATION_ACTIONS, 0, episode);
    return collect(workloads, 1, randoms, batch -> batch.play(selection), (batch, shard) -> {})
        .score();
  }

  public Stream<PhaseClock> clocks() {
    return byWorker.values().stream().map(Rollouts::clock);
  }

  /**
   * Plays so many copies of each workload, in batches.
   *
   * @param randoms gives the draws of an episode, by its number among all the copies
   * @param playBatch gets a thread's rollouts, reset to the start of a batch
   * @param afterShard gets them again after their shard's last batch, with the shard's number
   */
  public EpisodeStats collect(
      List<W> workloads,
      int copies,
      LongFunction<RandomGenerator> randoms,
      Function<Rollouts<S, W>, EpisodeStats> playBatch,
      ObjIntConsumer<Rollouts<S, W>> afterShard) {
    int perBatch = Math.max(1, device.lockstepEpisodes() / copies);
    int perShard = Math.max(perBatch, ceilDiv(workloads.size(), device.maxShards()));
    var byShard = new EpisodeStats[ceilDiv(workloads.size(), perShard)];
    Arrays.fill(byShard, EpisodeStats.ZERO);
    workers.run(
        byShard.length,
        (worker, shard) -> {
          Rollouts<S, W> rollouts =
              byWorker.computeIfAbsent(worker, unused -> new Rollouts<>(task, device.newEngine()));
          int end = Math.min(workloads.size(), (shard + 1) * perShard);
          for (int from = shard * perShard; from < end; from += perBatch) {
            long first = (long) from * copies;
            List<W> batch = workloads.subList(from, Math.min(end, from + perBatch));
            rollouts.reset(batch, copies, episode -> randoms.apply(first + episode));
            byShard[shard] = byShard[shard].plus(playBatch.apply(rollouts));
          }
          afterShard.accept(rollouts, shard);
        });
    return EpisodeStats.sum(byShard);
  }

  private static int ceilDiv(int dividend, int divisor) {
    return (dividend + divisor - 1) / divisor;
  }
}
