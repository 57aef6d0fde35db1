package slotwise.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import slotwise.cli.output.Format;
import slotwise.env.InputException;
import slotwise.eval.Workers;

/** The options, and the streams, of every command that runs an experiment. */
final class CommonOptions {
  private static final int MAX_THREADS = 1024;

  @SuppressWarnings("NullAway.Init") // Picocli fills it in.
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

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

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), json or csv.")
  Format format = Format.TABLE;

  Workers newWorkers() {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new InputException(
          "--threads is " + threads + ", but must be from 1 to " + MAX_THREADS + ".");
    }
    return new Workers(threads);
  }

  PrintWriter out() {
    return spec.commandLine().getOut();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
