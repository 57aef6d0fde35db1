package slotwise.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import slotwise.cli.study.Study;
import slotwise.cli.study.StudyOutput;
import slotwise.cli.study.StudyPlan;
import slotwise.cli.study.StudyReport;
import slotwise.cli.sweep.LocalExecutor;
import slotwise.cli.sweep.RunExecutor;

/** The {@code study} command, whose runs go to any venue. */
@Command(
    name = "study",
    sortOptions = false,
    description = "Redo the DeepRM paper's study, with both recipes and every baseline.")
public final class StudyCommand implements Callable<Integer> {
  @Mixin private SweepOptions sweep = new SweepOptions();

  @Option(names = "--seeds", paramLabel = "N", description = "Runs for each policy. Default: 1.")
  private int seeds = 1;

  @Option(
      names = "--rates",
      paramLabel = "A,B,C",
      description = "Arrival rates. Default: 0.1 to 1 in steps of 0.1.")
  private String rates = "0.1,0.2,0.3,0.4,0.5,0.6,0.7,0.8,0.9,1";

  @Mixin private CommonOptions options = new CommonOptions();

  private final Supplier<RunExecutor> venues;

  StudyCommand() {
    this(LocalExecutor::new);
  }

  public StudyCommand(Supplier<RunExecutor> venues) {
    this.venues = venues;
  }

  @Override
  public Integer call() throws IOException {
    var plan = new StudyPlan(rates, options.assignments);
    return sweep.run(
        plan.cells(),
        seeds,
        venues,
        options,
        (results, workers) -> {
          options.err().println("Testing each policy at the other loads, and by job length.");
          Study study = Study.of(plan, results, workers);
          StudyOutput.print(study, options.format, options.out());
          return StudyReport.page(study, workers.count());
        });
  }
}
