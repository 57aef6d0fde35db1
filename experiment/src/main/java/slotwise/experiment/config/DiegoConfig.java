package slotwise.experiment.config;

import slotwise.agent.rules.diego.DiegoOptions;

/** Reads the diego section. */
public final class DiegoConfig {
  private static final int MAX = 1_000_000_000;

  private DiegoConfig() {}

  public static DiegoOptions options(Config settings) {
    Setting maxStarts = settings.get("diego.maxStarts");
    return new DiegoOptions(
        settings.get("diego.containers").whole(1, MAX),
        settings.get("diego.startingWeight").number(0, MAX),
        settings.get("diego.indexWeight").number(0, MAX),
        settings.get("diego.proxyMemory").whole(0, MAX),
        maxStarts.is("none") ? Integer.MAX_VALUE : maxStarts.whole(1, MAX),
        settings.get("diego.allTasks").flag());
  }
}
