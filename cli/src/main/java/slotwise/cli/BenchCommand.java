package slotwise.cli;

import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Network;
import slotwise.cli.experiment.ClusterExperiment;
import slotwise.cli.experiment.Experiment;
import slotwise.cli.output.Figures;
import slotwise.env.InputException;
import slotwise.eval.Workers;
import slotwise.experiment.Configs;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.train.DeviceChoice;
import slotwise.train.DeviceChoice.Request;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.bench.DecisionSpeed;
import slotwise.train.bench.DenseDl4j;
import slotwise.train.bench.Rate;
import slotwise.train.bench.TrainingSpeed;
import slotwise.train.engine.CpuDevice;
import slotwise.train.rollout.TrainingTask;

@Command(
    name = "bench",
    sortOptions = false,
    description = "Measure training speed: the CPU beside dense DL4J, or a GPU beside the CPU.")
final class BenchCommand implements Callable<Integer> {
  private static final double TOLERANCE = 1e-3;

  @Parameters(
      arity = "0..1",
      paramLabel = "CONFIG",
      description = "Default: deeprm-paper, or deeprm-wide with --device cuda.")
  private @Nullable String config;

  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      description =
          "cpu (the default), cuda or auto. A GPU's results are checked against the CPU's.")
  private Request device = Request.CPU;

  @Option(
      names = "--policy",
      paramLabel = "POLICY",
      description = "Time this policy's decisions through the embedding API, and not training.")
  private @Nullable String policy;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long each measurement runs. Default: 5.")
  private double seconds = 5;

  @Mixin private CommonOptions options = new CommonOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!(seconds >= 0.1 && seconds <= 3600)) {
      throw new InputException("--seconds is " + seconds + ", but must be from 0.1 to 3600.");
    }
    String name = config != null ? config : device == Request.CUDA ? "deeprm-wide" : "deeprm-paper";
    Config settings = Configs.load(name).with(options.assignments);
    Experiment<?, ?> experiment = Experiment.of(settings);
    if (policy != null) {
      if (!(experiment instanceof ClusterExperiment jobs)) {
        throw new InputException(
            "--policy times the embedding API, which needs the config of a cluster.");
      }
      benchDecisions(policy, jobs);
      return 0;
    }
    try (Workers workers = options.newWorkers()) {
      DeviceChoice choice =
          DeviceChoice.of(device, experiment.layout(), experiment.recipe().hidden());
      options
          .err()
          .println("Timing " + name + " on " + choice.description() + " Leave the machine idle.");
      if (choice.route() == DeviceChoice.Route.CPU) {
        benchCpu(experiment.problem(workers), experiment.recipe());
        return 0;
      }
      return benchGpu(
          settings, Architecture.of(experiment.layout(), experiment.recipe().hidden()), choice);
    }
  }

  private void benchDecisions(String name, ClusterExperiment experiment) throws IOException {
    Rate decisions =
        DecisionSpeed.measure(
            Policies.read(name),
            experiment.cluster(),
            experiment.workloads().validation(),
            seconds);
    var figures = new Figures();
    figures.add(
        "microsecondsPerDecision",
        "Microseconds for a decision, "
            + (Network.isVectorised() ? "with" : "without")
            + " the vector module",
        1e6 / decisions.perSecond(),
        2);
    figures.print(options.format, options.out());
  }

  private void benchCpu(TrainingTask<?, ?> problem, TrainingConfig recipe) {
    // One thread goes first, which leaves the JIT a core to finish its work on.
    TrainingSpeed one = TrainingSpeed.measure(problem, recipe, CpuDevice::new, 1, seconds);
    TrainingSpeed all =
        TrainingSpeed.measure(problem, recipe, CpuDevice::new, options.threads, seconds);
    double denseRows = DenseDl4j.rowsPerCpuSecond(problem, recipe, seconds);
    // The plain way sends every step's image through the network, forced or not.
    double denseSteps = denseRows / (problem.layout().grid() == null ? all.rowsPerStep() : 1);

    Figures figures = figuresOf(all);
    figures.add("stepsPerCpuSecond", "Steps per CPU second", all.steps().perCpuSecond(), 0);
    figures.add(
        "oneThreadStepsPerSecond", "Steps per second on one thread", one.steps().perSecond(), 0);
    figures.add(
        "threadSpeedup",
        "All threads / one thread",
        all.steps().perSecond() / one.steps().perSecond(),
        2);
    figures.add("denseDl4jStepsPerCpuSecond", "Dense DL4J, steps per CPU second", denseSteps, 0);
    figures.add(
        "speedupOverDenseDl4j",
        "Slotwise / dense DL4J",
        all.steps().perCpuSecond() / denseSteps,
        1);
    print(figures, all);
  }

  private int benchGpu(Config settings, Architecture architecture, DeviceChoice choice)
      throws IOException, InterruptedException {
    DeviceTrial gpu = DeviceTrial.run(settings, choice.devices(), options.threads, seconds);
    DeviceTrial cpu = DeviceTrial.runOnCpu(settings, options.threads, seconds);
    double scoreError = gpu.probe().scoreError(cpu.probe());
    double gradientError = gpu.probe().gradientError(cpu.probe(), architecture);
    if (!(scoreError <= TOLERANCE && gradientError <= TOLERANCE)) {
      options
          .err()
          .printf(
              Locale.ROOT,
              "slotwise: the GPU disagrees with the CPU, by %.1e in outputs and %.1e in gradients. The limit is %.0e.%n",
              scoreError,
              gradientError,
              TOLERANCE);
      return 1;
    }
    Figures figures = figuresOf(gpu.speed());
    figures.add(
        "cpuRowsPerSecond", "Network rows per second on the CPU", cpu.speed().rowsPerSecond(), 0);
    figures.add(
        "speedupOverCpu",
        "GPU / CPU",
        gpu.speed().rowsPerSecond() / cpu.speed().rowsPerSecond(),
        1);
    figures.add("outputError", "Relative error of outputs", scoreError, 7);
    figures.add("gradientError", "Relative error of gradients", gradientError, 7);
    print(figures, gpu.speed());
    return 0;
  }

  private static Figures figuresOf(TrainingSpeed speed) {
    var figures = new Figures();
    figures.add("threads", "Threads", speed.threads(), 0);
    figures.add("stepsPerSecond", "Steps per second", speed.steps().perSecond(), 0);
    figures.add("rowsPerSecond", "Network rows per second", speed.rowsPerSecond(), 0);
    return figures;
  }

  private void print(Figures figures, TrainingSpeed speed) {
    speed
        .phaseShares()
        .forEach(
            (phase, share) ->
                figures.add(
                    Key.nameOf(phase) + "Percent",
                    "Time in " + Key.nameOf(phase) + ", %",
                    100 * share,
                    1));
    figures.print(options.format, options.out());
  }
}
