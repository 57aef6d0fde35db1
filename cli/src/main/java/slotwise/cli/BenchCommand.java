package slotwise.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.cli.config.Experiment;
import slotwise.cli.config.Setting;
import slotwise.cli.config.Settings;
import slotwise.cli.output.Figures;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.workload.Jobset;
import slotwise.eval.Workers;
import slotwise.train.Problem;
import slotwise.train.Recipe;
import slotwise.train.bench.DenseDl4j;
import slotwise.train.bench.TrainingSpeed;
import slotwise.train.engine.CpuDevice;

@Command(
    name = "bench",
    sortOptions = false,
    description = "Measure training speed beside dense DL4J, with the time in each phase.")
final class BenchCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "CONFIG", description = "Default: deeprm-paper.")
  private String config = "deeprm-paper";

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long each measurement runs. Default: 4.")
  private double seconds = 4;

  @Mixin private CommonOptions options = new CommonOptions();

  @Override
  public Integer call() {
    if (!(seconds >= 0.1 && seconds <= 3600)) {
      throw new InputException("--seconds is " + seconds + ", but must be from 0.1 to 3600.");
    }
    Experiment experiment = Experiment.of(Settings.load(config).with(options.assignments));
    Recipe recipe = experiment.recipe();
    var figures = new Figures();
    try (Workers workers = options.newWorkers()) {
      Problem<ClusterState, Jobset> problem = experiment.problem(workers);
      options.err().println("Timing " + config + ". Leave the machine idle.");
      TrainingSpeed all =
          TrainingSpeed.measure(problem, recipe, CpuDevice::new, workers.count(), seconds);
      TrainingSpeed one = TrainingSpeed.measure(problem, recipe, CpuDevice::new, 1, seconds);
      double denseRows = DenseDl4j.rowsPerCpuSecond(problem, recipe, seconds);
      // The plain way sends every step of an image through the network, forced or not.
      double denseSteps = denseRows / (problem.layout().grid() == null ? all.rowsPerStep() : 1);

      figures.add("threads", "Threads", all.threads(), 0);
      figures.add("stepsPerSecond", "Steps per second", all.steps().perSecond(), 0);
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
      figures.add("rowsPerStep", "Network rows per step", all.rowsPerStep(), 2);
      all.phaseShares()
          .forEach(
              (phase, share) ->
                  figures.add(
                      Setting.nameOf(phase) + "Percent",
                      "Time in " + Setting.nameOf(phase) + ", %",
                      100 * share,
                      1));
    }
    figures.print(options.format, options.out());
    return 0;
  }
}
