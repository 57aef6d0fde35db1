package slotwise.experiment;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import slotwise.agent.Policy;
import slotwise.agent.network.Architecture;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.eval.Episodes;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.MemoryLimit;
import slotwise.experiment.config.TrainingKeys;
import slotwise.train.DeviceChoice;
import slotwise.train.algorithm.AlgorithmName;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.engine.CpuDevice;
import slotwise.train.rollout.TrainingTask;

/** Works out the memory that training needs, and refuses a run that would not fit. */
final class TrainingMemory {
  /** The weights, their gradient, the optimiser's state, two checkpoints and one being written. */
  private static final int COPIES_OF_WEIGHTS = 11;

  private static final int BYTES_PER_KEPT_JOB = 40;

  private TrainingMemory() {}

  static <S, W> void check(
      Config config,
      TrainingTask<S, W> task,
      TrainingConfig training,
      DeviceChoice device,
      int threads) {
    var architecture = Architecture.of(task.layout(), training.hidden());
    W episode = task.workloads().training(training.seed(), 0, 0);
    int jobs = Math.max(1, task.workloads().jobsIn(episode));
    int workloads =
        training.fixedJobsets() > 0
            ? training.fixedJobsets()
            : (training.batchJobs() + jobs - 1) / jobs;
    int together =
        Math.min(workloads, Math.max(1, CpuDevice.LOCKSTEP_EPISODES / training.rollouts()));
    int busyThreads = Math.min(threads, Math.min(CpuDevice.MAX_SHARDS, workloads / together));

    double bytes =
        (double) Float.BYTES * architecture.parameters() * (COPIES_OF_WEIGHTS + busyThreads);
    MemoryLimit.require(config, TrainingKeys.HIDDEN, bytes, "Use smaller layers");
    bytes += (double) training.fixedJobsets() * jobs * BYTES_PER_KEPT_JOB;
    MemoryLimit.require(config, TrainingKeys.FIXED_JOBSETS, bytes, "Lower it");
    if (device.route() == DeviceChoice.Route.CPU
        && training.algorithm() != AlgorithmName.EVOLUTION) {
      // Backpropagation keeps every layer's outputs for every decision of the episodes in play.
      int width =
          (task.layout().grid() == null ? architecture.inputs() : 0)
              + training.hidden().stream().mapToInt(units -> units).sum();
      bytes +=
          (double) Float.BYTES
              * width
              * rowsIn(episode, task)
              * together
              * training.rollouts()
              * busyThreads;
      Key<?> largest =
          training.rollouts() > jobs
              ? TrainingKeys.ROLLOUTS
              : config.schema().find("train.window").orElse(TrainingKeys.ROLLOUTS);
      MemoryLimit.require(
          config,
          largest,
          bytes,
          "Lower train.window, train.rollouts, network.hidden or --threads");
    }
  }

  /** The rows that an untrained network would score in the episode. */
  private static <S, W> long rowsIn(W episode, TrainingTask<S, W> task) {
    Observer<S> observer = task.layout().newObserver();
    var seen = new Observations();
    var rows = new AtomicLong();
    Policy<S> untrained =
        (state, random) -> {
          seen.clear();
          if (!observer.observe(state, seen)) {
            return Environment.MOVE_ON;
          }
          rows.addAndGet(seen.rows());
          int[] allowed =
              Arrays.stream(seen.actions(), 0, seen.scores())
                  .filter(action -> action != Observations.MASKED)
                  .toArray();
          return allowed[random.nextInt(allowed.length)];
        };
    Episodes.play(task.environments().get(), episode, untrained, Episodes.testRandom(0));
    return rows.get();
  }
}
