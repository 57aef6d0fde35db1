package slotwise.env.log;

import java.util.List;
import java.util.OptionalDouble;
import slotwise.env.RadixSort;

/** What jobs really held, by the start times in their log. */
public final class RecordedUse {
  private RecordedUse() {}

  /** The most of a resource that these jobs held at once, or empty if none has a start. */
  public static OptionalDouble peak(List<JobLog.Job> jobs, Resource resource) {
    long[] starts = new long[jobs.size()];
    long[] ends = new long[jobs.size()];
    float[] demands = new float[jobs.size()];
    boolean anyStarted = false;
    for (int i = 0; i < starts.length; i++) {
      JobLog.Job job = jobs.get(i);
      boolean started = job.start() != JobLog.NOT_RECORDED;
      starts[i] = started ? job.start() : job.arrival();
      ends[i] = starts[i] + job.runTime();
      demands[i] = started ? (float) job.demand(resource) : 0;
      anyStarted |= started;
    }
    // Shares of a GPU do not add up exactly.
    return anyStarted
        ? OptionalDouble.of(Math.rint(peak(starts, ends, demands) * 1000) / 1000)
        : OptionalDouble.empty();
  }

  private static double peak(long[] starts, long[] ends, float[] demands) {
    int[] byEnd = RadixSort.order(ends);
    int ended = 0;
    double held = 0;
    double peak = 0;
    for (int job : RadixSort.order(starts)) {
      while (ends[byEnd[ended]] <= starts[job]) {
        held -= demands[byEnd[ended++]];
      }
      held += demands[job];
      peak = Math.max(peak, held);
    }
    return peak;
  }
}
