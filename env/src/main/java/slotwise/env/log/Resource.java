package slotwise.env.log;

import java.util.Locale;

/** What a logged job holds while it runs. Memory is in MiB. */
public enum Resource {
  CPU,
  MEMORY,
  GPU;

  /** Its name in configs and results. */
  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
