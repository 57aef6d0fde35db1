package slotwise.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Option;
import slotwise.cli.report.Page;
import slotwise.cli.sweep.Cell;
import slotwise.cli.sweep.RunExecutor;
import slotwise.cli.sweep.Sweep;
import slotwise.cli.sweep.SweepFolder;
import slotwise.cli.sweep.SweepResults;
import slotwise.eval.Workers;

/** What {@code sweep} and {@code study} share: a folder of runs that are trained, then reported. */
final class SweepOptions {
  /** Prints the results, and returns the page. */
  @FunctionalInterface
  interface Reporter {
    Page report(SweepResults results, Workers workers) throws IOException;
  }

  @SuppressWarnings("NullAway.Init") // Picocli fills it in.
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder for the runs and the report. Name it again to go on.")
  private Path out;

  /** Returns the exit code. */
  int run(
      List<Cell> cells,
      int seeds,
      Supplier<RunExecutor> venues,
      CommonOptions options,
      Reporter reporter)
      throws IOException {
    PrintWriter err = options.err();
    try (Workers workers = options.newWorkers()) {
      var sweep = new Sweep(cells, seeds, workers);
      try (SweepFolder folder = sweep.open(out)) {
        SweepResults results = sweep.finish(folder, venues, workers.count(), err);
        reporter.report(results, workers).write(folder.report());
        err.println("The report is in " + folder.report());
        results
            .failures()
            .forEach((run, reason) -> err.println("slotwise: " + run + " failed: " + reason));
        return results.failures().isEmpty() ? 0 : 1;
      }
    }
  }
}
