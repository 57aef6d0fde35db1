package slotwise.experiment.bench;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Network;
import slotwise.env.InputException;
import slotwise.eval.Workers;
import slotwise.experiment.Kinds;
import slotwise.experiment.Policies;
import slotwise.experiment.cluster.ClusterExperiment;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.experiment.kind.Experiment;
import slotwise.experiment.result.Figures;
import slotwise.experiment.result.Summary;
import slotwise.train.DeviceChoice;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.bench.DecisionSpeed;
import slotwise.train.bench.DenseDl4j;
import slotwise.train.bench.Rate;
import slotwise.train.bench.TrainingSpeed;
import slotwise.train.cuda.CudaException;
import slotwise.train.engine.CpuDevice;
import slotwise.train.rollout.Phase;
import slotwise.train.rollout.TrainingTask;

/**
 * Measures speed on a config, always beside a baseline from the same run.
 *
 * @param seconds how long each measurement runs
 */
public record Benchmark(Config config, int threads, double seconds) {
  private static final double TOLERANCE = 1e-3;

  public Benchmark {
    if (!(seconds >= 0.1 && seconds <= 3600)) {
      throw new InputException("--seconds is " + seconds + ", but must be from 0.1 to 3600.");
    }
  }

  /** Times a policy's decisions through the embedding API. */
  public Summary decisions(String policy) {
    if (!(Kinds.of(config).experiment(config) instanceof ClusterExperiment experiment)) {
      throw new InputException(
          "--policy times the embedding API, which needs the config of a cluster.");
    }
    Rate decisions =
        DecisionSpeed.measure(
            experiment.user().supplyFeatures(policy, Policies.read(policy)),
            experiment.cluster(),
            experiment.workloads().validation(),
            seconds);
    String label =
        "Microseconds for a decision, "
            + (Network.isVectorised() ? "with" : "without")
            + " the vector module";
    return new Figures()
        .add("microsecondsPerDecision", label, 1e6 / decisions.perSecond(), 2)
        .summary();
  }

  /**
   * Times training: the CPU beside dense DL4J, or a GPU beside the CPU.
   *
   * @param onStart hears which device was chosen
   * @throws CudaException if a GPU's results differ from the CPU's
   */
  public Summary training(DeviceChoice.Request request, Consumer<DeviceChoice> onStart)
      throws IOException, InterruptedException {
    Experiment<?, ?, ?, ?> experiment = Kinds.of(config).experiment(config);
    List<Integer> hidden = experiment.training().hidden();
    DeviceChoice device = DeviceChoice.of(request, experiment.fullLayout(), hidden);
    onStart.accept(device);
    return device.route() == DeviceChoice.Route.CPU
        ? onCpu(experiment)
        : onGpu(device, Architecture.of(experiment.fullLayout(), hidden));
  }

  private Summary onCpu(Experiment<?, ?, ?, ?> experiment) {
    TrainingConfig training = experiment.training();
    TrainingTask<?, ?> task;
    try (var workers = new Workers(threads)) {
      task = experiment.task(workers);
    }
    // One thread goes first, which leaves the JIT a core to finish its work on.
    TrainingSpeed one = TrainingSpeed.measure(task, training, CpuDevice::new, 1, seconds);
    TrainingSpeed all = TrainingSpeed.measure(task, training, CpuDevice::new, threads, seconds);
    double denseRows = DenseDl4j.rowsPerCpuSecond(task, training, seconds);
    // The plain way sends every step's image through the network, forced or not.
    double dense = denseRows / (task.layout().grid() == null ? all.rowsPerStep() : 1);
    double perCpuSecond = all.steps().perCpuSecond();
    double alone = one.steps().perSecond();
    return withPhases(
        figuresOf(all)
            .add("stepsPerCpuSecond", "Steps per CPU second", perCpuSecond, 0)
            .add("oneThreadStepsPerSecond", "Steps per second on one thread", alone, 0)
            .add("threadSpeedup", "All threads / one thread", all.steps().perSecond() / alone, 2)
            .add("denseDl4jStepsPerCpuSecond", "Dense DL4J, steps per CPU second", dense, 0)
            .add("speedupOverDenseDl4j", "Slotwise / dense DL4J", perCpuSecond / dense, 1),
        all);
  }

  private Summary onGpu(DeviceChoice device, Architecture architecture)
      throws IOException, InterruptedException {
    DeviceBenchmark gpu = DeviceBenchmark.run(config, device.devices(), threads, seconds);
    DeviceBenchmark cpu = DeviceBenchmark.runOnCpu(config, threads, seconds);
    double scoreError = gpu.outputs().scoreError(cpu.outputs());
    double gradientError = gpu.outputs().gradientError(cpu.outputs(), architecture);
    if (!(scoreError <= TOLERANCE && gradientError <= TOLERANCE)) {
      throw new CudaException(
          String.format(
              Locale.ROOT,
              "the GPU disagrees with the CPU, by %.1e in outputs and %.1e in gradients. The limit is %.0e.",
              scoreError,
              gradientError,
              TOLERANCE));
    }
    double cpuRows = cpu.speed().rowsPerSecond();
    return withPhases(
        figuresOf(gpu.speed())
            .add("cpuRowsPerSecond", "Network rows per second on the CPU", cpuRows, 0)
            .add("speedupOverCpu", "GPU / CPU", gpu.speed().rowsPerSecond() / cpuRows, 1)
            .add("outputError", "Relative error of outputs", scoreError, 7)
            .add("gradientError", "Relative error of gradients", gradientError, 7),
        gpu.speed());
  }

  private static Figures figuresOf(TrainingSpeed speed) {
    return new Figures()
        .add("threads", "Threads", speed.threads(), 0)
        .add("stepsPerSecond", "Steps per second", speed.steps().perSecond(), 0)
        .add("rowsPerSecond", "Network rows per second", speed.rowsPerSecond(), 0);
  }

  private static Summary withPhases(Figures figures, TrainingSpeed speed) {
    for (Map.Entry<Phase, Double> share : speed.phaseShares().entrySet()) {
      String phase = Key.nameOf(share.getKey());
      figures.add(phase + "Percent", "Time in " + phase + ", %", 100 * share.getValue(), 1);
    }
    return figures.summary();
  }
}
