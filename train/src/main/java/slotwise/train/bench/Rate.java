package slotwise.train.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.function.LongSupplier;

/**
 * Work done, and the time it took. CPU time is the whole process's, with the JIT and the collector.
 */
public record Rate(long units, double seconds, double cpuSeconds) {
  /** Repeats the work, which returns the units it did: half as long to warm up, and then timed. */
  public static Rate measure(double seconds, LongSupplier work) {
    repeat(seconds / 2, work);
    return repeat(seconds, work);
  }

  static Rate repeat(double seconds, LongSupplier work) {
    long start = System.nanoTime();
    double cpuStart = processCpuSeconds();
    long units = 0;
    double elapsed;
    do {
      units += work.getAsLong();
      elapsed = (System.nanoTime() - start) / 1e9;
    } while (elapsed < seconds);
    return new Rate(units, elapsed, processCpuSeconds() - cpuStart);
  }

  private static double processCpuSeconds() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime()
        / 1e9;
  }

  public double perSecond() {
    return units / seconds;
  }

  public double perCpuSecond() {
    return units / cpuSeconds;
  }
}
