package slotwise.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import slotwise.env.InputException;
import slotwise.eval.Workers;

/** The options of every command that runs an experiment. */
final class CommonOptions extends FormatOption {
  private static final int MAX_THREADS = 1024;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Override a config key. Repeatable.")
  List<String> assignments = new ArrayList<>();

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Default: all cores. Results do not depend on it.")
  int threads = Runtime.getRuntime().availableProcessors();

  Workers newWorkers() {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new InputException(
          "--threads is " + threads + ", but must be from 1 to " + MAX_THREADS + ".");
    }
    return new Workers(threads);
  }
}
