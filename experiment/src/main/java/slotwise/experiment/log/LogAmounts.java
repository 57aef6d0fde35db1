package slotwise.experiment.log;

import java.text.NumberFormat;
import java.util.Locale;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.log.Resource;
import slotwise.eval.hpc.SizeClasses;

/** What a logged job holds, in the units that its user asked in. */
final class LogAmounts {
  private static final double MIB_IN_A_GIB = 1_024;

  private LogAmounts() {}

  /** Such as "4 CPUs" or "1.5 GiB of memory", from the simulator's units of a resource. */
  static String inWords(PreparedLog log, int resource, int units) {
    return inWords(resourceOf(log, resource), units / log.units().get(resource));
  }

  /** As {@link #inWords}, with much memory in whole GiB. */
  static String total(Resource resource, double amount) {
    boolean isMuch = resource == Resource.MEMORY && amount > 10 * MIB_IN_A_GIB;
    return inWords(resource, isMuch ? Math.rint(amount / MIB_IN_A_GIB) * MIB_IN_A_GIB : amount);
  }

  private static String inWords(Resource resource, double amount) {
    if (resource == Resource.MEMORY) {
      return amount < MIB_IN_A_GIB
          ? brief(amount) + " MiB of memory"
          : brief(amount / MIB_IN_A_GIB) + " GiB of memory";
    }
    return brief(amount) + " " + resource.name() + (amount == 1 ? "" : "s");
  }

  /** Such as "9 to 64 CPUs". The first class also has the jobs with less than one. */
  static String sizeClass(PreparedLog log, long upTo) {
    return upTo == 1
        ? "up to 1 " + resourceOf(log, 0).name()
        : SizeClasses.label(upTo) + " " + resourceOf(log, 0).name() + "s";
  }

  private static Resource resourceOf(PreparedLog log, int resource) {
    return Resource.valueOf(log.cluster().resources().get(resource).toUpperCase(Locale.ROOT));
  }

  /** With up to three decimals. */
  private static String brief(double amount) {
    return NumberFormat.getInstance(Locale.US).format(amount);
  }
}
