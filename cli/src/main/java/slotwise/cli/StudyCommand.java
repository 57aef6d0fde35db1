package slotwise.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import slotwise.experiment.study.Study;
import slotwise.experiment.study.StudyPlan;
import slotwise.experiment.sweep.LocalExecutor;
import slotwise.experiment.sweep.RunExecutor;
import slotwise.report.study.StudyReport;
import slotwise.report.study.StudySummary;

/** The {@code study} command, whose runs go to any executor. */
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

  private final Supplier<RunExecutor> executors;

  StudyCommand() {
    this(LocalExecutor::new);
  }

  public StudyCommand(Supplier<RunExecutor> executors) {
    this.executors = executors;
  }

  @Override
  public Integer call() throws IOException {
    var plan = new StudyPlan(rates, options.assignments);
    return sweep.run(
        plan.cells(),
        seeds,
        executors,
        options,
        results -> {
          options.err().println("Testing each policy at the other loads, and by job length.");
          Study study = Study.of(plan, results, options.threads());
          options.print(StudySummary.of(study));
          return StudyReport.page(study, options.threads());
        });
  }
}
