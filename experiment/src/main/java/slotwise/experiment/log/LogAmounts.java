package slotwise.experiment.log;

import java.text.NumberFormat;
import java.util.Locale;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.log.Resource;

/** What a logged job holds, in the units that its user asked in. */
final class LogAmounts {
  private static final double MIB_IN_A_GIB = 1_024;

  private LogAmounts() {}

  /** Such as "4 CPUs" or "1.5 GiB of memory", from the simulator's units of a resource. */
  static String inWords(PreparedLog log, int resource, int units) {
    String name = log.cluster().resources().get(resource);
    double amount = (double) units / log.units().get(resource);
    if (name.equals(Resource.MEMORY.key())) {
      return amount < MIB_IN_A_GIB
          ? brief(amount) + " MiB of memory"
          : brief(amount / MIB_IN_A_GIB) + " GiB of memory";
    }
    return brief(amount) + " " + name.toUpperCase(Locale.ROOT) + (amount == 1 ? "" : "s");
  }

  /** With up to three decimals. */
  private static String brief(double amount) {
    return NumberFormat.getInstance(Locale.US).format(amount);
  }
}
