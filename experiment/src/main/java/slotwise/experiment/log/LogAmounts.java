package slotwise.experiment.log;

import java.util.Locale;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.log.Resource;
import slotwise.experiment.result.Numbers;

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
          ? Numbers.significant(amount) + " MiB of memory"
          : Numbers.significant(amount / MIB_IN_A_GIB) + " GiB of memory";
    }
    return Numbers.significant(amount)
        + " "
        + name.toUpperCase(Locale.ROOT)
        + (amount == 1 ? "" : "s");
  }
}
