package slotwise.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import slotwise.env.InputException;
import slotwise.experiment.Configs;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.experiment.sweep.Grid;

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
  private int threads = Runtime.getRuntime().availableProcessors();

  /** A bundled config or a YAML file, with the --set options applied. */
  Config config(String nameOrPath) {
    return Configs.load(nameOrPath).withOption("--set", assignments);
  }

  /** Refuses a --set of the key that this other option sets. */
  void refuseBoth(String option, Key<?> key) {
    if (Grid.sets(assignments, key.name())) {
      throw new InputException(option + " and --set both give " + key + ". Keep one of them.");
    }
  }

  int threads() {
    if (threads < 1 || threads > MAX_THREADS) {
      throw new InputException(
          "--threads is " + threads + ", but must be from 1 to " + MAX_THREADS + ".");
    }
    return threads;
  }
}
