package slotwise.env.pipeline;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import slotwise.env.Sha256;

/** Arrival times from a file, in order, with each request's application if the file names it. */
public final class Trace {
  /** What the numbers in a time column count. */
  public enum Unit {
    /** Seconds, unless the numbers look like something else. */
    AUTO(1),
    DAYS(86_400),
    SECONDS(1),
    MILLISECONDS(1e-3),
    MICROSECONDS(1e-6),
    NANOSECONDS(1e-9);

    private final double seconds;

    Unit(double seconds) {
      this.seconds = seconds;
    }

    double seconds() {
      return seconds;
    }
  }

  private final double[] seconds;
  private final int[] applications;

  /** Sorts the requests by time. Those at one time keep their order. */
  Trace(double[] times, int[] applicationOrNone) {
    double[] sorted = times.clone();
    Arrays.sort(sorted);
    applications =
        Arrays.equals(sorted, times) ? applicationOrNone : inOrder(times, applicationOrNone);
    seconds = DoubleStream.of(sorted).map(time -> time - sorted[0]).toArray();
  }

  private static int[] inOrder(double[] times, int[] applications) {
    return IntStream.range(0, times.length)
        .boxed()
        .sorted(Comparator.comparingDouble(row -> times[row]))
        .mapToInt(row -> applications[row])
        .toArray();
  }

  public int size() {
    return seconds.length;
  }

  /** Since the first request. */
  public double seconds(int request) {
    return seconds[request];
  }

  /** The request's application, or -1 if the file does not say. */
  int application(int request) {
    return applications[request];
  }

  public double spanSeconds() {
    return seconds[size() - 1];
  }

  /** Requests a second. */
  public double meanRate() {
    return size() / spanSeconds();
  }

  /** The most requests in any one second. */
  public int peakRate() {
    int peak = 0;
    for (int last = 0, first = 0; last < size(); last++) {
      while (seconds[last] - seconds[first] >= 1) {
        first++;
      }
      peak = Math.max(peak, last - first + 1);
    }
    return peak;
  }

  String sha256() {
    ByteBuffer bytes = ByteBuffer.allocate(size() * (Double.BYTES + Integer.BYTES));
    IntStream.range(0, size()).forEach(at -> bytes.putDouble(seconds[at]).putInt(applications[at]));
    return Sha256.hex(bytes.array());
  }
}
