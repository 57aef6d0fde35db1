package slotwise.train.bench;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import slotwise.eval.Workers;
import slotwise.train.Trainer;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.engine.Device;
import slotwise.train.rollout.EpisodeStats;
import slotwise.train.rollout.Phase;
import slotwise.train.rollout.TrainingTask;

/**
 * The speed of a config's first iterations, without validation.
 *
 * @param steps counts every action, forced or not
 * @param rowsPerStep rows that went through the network for each step
 * @param phaseShares each phase's share of the working threads' time
 */
public record TrainingSpeed(
    int threads, Rate steps, double rowsPerStep, Map<Phase, Double> phaseShares) {
  public double rowsPerSecond() {
    return steps.perSecond() * rowsPerStep;
  }

  public static <S, W> TrainingSpeed measure(
      TrainingTask<S, W> task,
      TrainingConfig config,
      Device.Factory devices,
      int threads,
      double seconds) {
    try (var workers = new Workers(threads);
        var trainer = new Trainer<>(task, config, devices, workers)) {
      var iteration = new AtomicInteger();
      var rows = new AtomicLong();
      LongSupplier iterate =
          () -> {
            // Staying inside the config keeps its ramps in range.
            int next = iteration.getAndIncrement() % Math.max(1, config.totalIterations());
            EpisodeStats stats = trainer.iterate(next).stats();
            rows.addAndGet(stats.rows());
            return stats.steps();
          };
      Rate.repeat(seconds / 2, iterate);
      rows.set(0);
      trainer.drainPhaseSeconds();
      Rate steps = Rate.repeat(seconds, iterate);
      Map<Phase, Double> shares = trainer.drainPhaseSeconds();
      double total = shares.values().stream().mapToDouble(Double::doubleValue).sum();
      shares.replaceAll((phase, spent) -> spent / total);
      return new TrainingSpeed(threads, steps, rows.get() / (double) steps.units(), shares);
    }
  }
}
