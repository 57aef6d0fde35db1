package slotwise.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine.Option;
import slotwise.experiment.sweep.Cell;
import slotwise.experiment.sweep.RunExecutor;
import slotwise.experiment.sweep.Sweep;
import slotwise.experiment.sweep.SweepFolder;
import slotwise.experiment.sweep.SweepResults;
import slotwise.report.html.Page;

/** What {@code sweep} and {@code study} share: a folder of runs that are trained, then reported. */
final class SweepOptions {
  /** Prints the results, and returns the page. */
  @FunctionalInterface
  interface Reporter {
    Page report(SweepResults results) throws IOException;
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
      Supplier<RunExecutor> executors,
      CommonOptions options,
      Reporter reporter)
      throws IOException {
    PrintWriter err = options.err();

    var sweep = new Sweep(cells, seeds, options.threads());
    try (SweepFolder folder = sweep.open(out);
        var heartbeat = new Heartbeat(err)) {
      heartbeat.stage("Training");
      SweepResults results = sweep.finish(folder, executors, err::println);
      heartbeat.stage("Preparing the results");
      reporter.report(results).write(folder.report());
      err.println("The report is in " + folder.report());
      Map<String, List<String>> runsByReason = new LinkedHashMap<>();
      results
          .failures()
          .forEach(
              (run, reason) ->
                  runsByReason.computeIfAbsent(reason, unused -> new ArrayList<>()).add(run));
      runsByReason.forEach(
          (reason, runs) ->
              err.println("slotwise: " + String.join(" and ", runs) + " failed: " + reason));
      return results.failures().isEmpty() ? 0 : 1;
    }
  }
}
