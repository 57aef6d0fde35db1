package slotwise.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.experiment.Configs;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.WorkloadKeys;
import slotwise.experiment.sweep.Grid;
import slotwise.experiment.sweep.LocalExecutor;
import slotwise.experiment.sweep.RunExecutor;
import slotwise.report.sweep.SweepReport;
import slotwise.report.sweep.SweepSummary;

/** The {@code sweep} command, whose runs go to any executor. */
@Command(
    name = "sweep",
    sortOptions = false,
    description = "Train and test over a grid of config values and several seeds.")
public final class SweepCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "CONFIG",
      description = "A YAML file, or a bundled config such as deeprm.")
  private String config = "";

  @Option(
      names = "--vary",
      paramLabel = "KEY=A,B,C",
      description =
          "A config key's values. Put lists in brackets. Repeat it for a grid. Without it, only the seed varies.")
  private List<String> varied = new ArrayList<>();

  @Option(names = "--seeds", paramLabel = "N", description = "Runs for each cell. Default: 3.")
  private int seeds = 3;

  @Mixin private SweepOptions sweep = new SweepOptions();

  @Option(names = "--workload", paramLabel = "FILE", description = "As for train.")
  private @Nullable Path workload;

  @Mixin private CommonOptions options = new CommonOptions();

  private final Supplier<RunExecutor> executors;

  SweepCommand() {
    this(LocalExecutor::new);
  }

  public SweepCommand(Supplier<RunExecutor> executors) {
    this.executors = executors;
  }

  @Override
  public Integer call() throws IOException {
    List<String> fixed = new ArrayList<>(options.assignments);
    if (workload != null) {
      options.refuseBoth("--workload", WorkloadKeys.FILE);
      fixed.add("workload.file=" + workload);
    }
    Config base = Configs.load(config).withOption("--set", fixed);
    return sweep.run(
        Grid.cells(base, fixed, varied),
        seeds,
        executors,
        options,
        results -> {
          options.print(SweepSummary.of(results));
          return new SweepReport(results)
              .page(Path.of(config).getFileName().toString(), base, options.threads());
        });
  }
}
