package slotwise.env.log;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.PriorityQueue;

/** What jobs really held, by the start times in their log. */
public final class RecordedUse {
  private RecordedUse() {}

  /** The most of a resource that these jobs held at once, or empty if none has a start. */
  public static OptionalDouble peak(List<JobLog.Job> jobs, Resource resource) {
    List<JobLog.Job> byStart =
        jobs.stream()
            .filter(job -> job.start() != JobLog.NOT_RECORDED)
            .sorted(Comparator.comparingLong(JobLog.Job::start))
            .toList();
    var running = new PriorityQueue<JobLog.Job>(Comparator.comparingLong(JobLog.Job::end));
    double held = 0;
    double peak = 0;
    for (JobLog.Job job : byStart) {
      while (!running.isEmpty() && running.element().end() <= job.start()) {
        held -= running.remove().demand(resource);
      }
      running.add(job);
      held += job.demand(resource);
      peak = Math.max(peak, held);
    }
    // Shares of a GPU do not add up exactly.
    return byStart.isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of(Math.rint(peak * 1000) / 1000);
  }
}
