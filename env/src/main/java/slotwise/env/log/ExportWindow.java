package slotwise.env.log;

import java.time.Instant;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/**
 * The stretch of time that an export covers. An export from some date also holds the older jobs
 * that were still waiting or running then, but none of their contemporaries. So it begins with a
 * few arrivals, far apart, and with no job ending.
 *
 * @param start when the first job ended
 */
record ExportWindow(long start) {
  private static final int DAY = 86_400;

  /** How much rarer arrivals must be before the first end than after it. */
  private static final int RARER = 4;

  /** Empty if the log seems to be whole from its first arrival. */
  static Optional<ExportWindow> of(List<JobLog.Job> jobs) {
    if (jobs.isEmpty() || jobs.stream().anyMatch(job -> job.start() == JobLog.NOT_RECORDED)) {
      return Optional.empty();
    }
    var window = new ExportWindow(jobs.stream().mapToLong(JobLog.Job::end).min().orElseThrow());
    LongSummaryStatistics arrivals =
        jobs.stream().mapToLong(JobLog.Job::arrival).summaryStatistics();
    double before = (double) (window.start - arrivals.getMin());
    double after = (double) (arrivals.getMax() - window.start);
    long older = window.olderJobs(jobs);
    boolean isSparse =
        before > DAY && after > 0 && RARER * older / before < (jobs.size() - older) / after;
    return isSparse ? Optional.of(window) : Optional.empty();
  }

  /**
   * A replay would run a job that waited for days before the window on a cluster that only seems
   * empty.
   */
  JobLog.Job carriedIn(JobLog.Job job) {
    long arrival = Math.min(job.start(), start);
    return arrival - job.arrival() > DAY ? job.withTimes(arrival, job.runTime()) : job;
  }

  String note(List<JobLog.Job> jobs) {
    return "The export seems to begin at %s, when its first job ends, so the load is counted from then. Jobs that arrived earlier: %d. Any that had waited over a day arrives then, or at its start if that is earlier."
        .formatted(Instant.ofEpochSecond(start), olderJobs(jobs));
  }

  private long olderJobs(List<JobLog.Job> jobs) {
    return jobs.stream().filter(job -> job.arrival() < start).count();
  }
}
