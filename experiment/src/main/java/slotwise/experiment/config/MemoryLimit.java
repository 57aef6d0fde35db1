package slotwise.experiment.config;

import java.util.Locale;

/** Refuses, before it begins, work that would run out of memory. */
public final class MemoryLimit {
  private MemoryLimit() {}

  /**
   * Refuses the key's value if Java may not use so many bytes.
   *
   * @param wayOut a sentence's beginning, such as "Use smaller layers"
   */
  public static void require(Config config, Key<?> key, double bytes, String wayOut) {
    long limit = Runtime.getRuntime().maxMemory();
    if (bytes > limit) {
      throw config.error(
          key,
          String.format(
              Locale.ROOT,
              "that needs about %.1f GB of memory, and Java may use %.1f GB. %s, or allow more with SLOTWISE_OPTS=-Xmx%.0fg.",
              bytes / 1e9,
              limit / 1e9,
              wayOut,
              Math.ceil(1.5 * bytes / 1e9)));
    }
  }
}
