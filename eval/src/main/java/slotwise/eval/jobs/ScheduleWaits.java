package slotwise.eval.jobs;

import java.util.List;
import java.util.OptionalDouble;
import slotwise.env.RadixSort;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.eval.stats.Statistics;
import slotwise.eval.waits.EpisodeTimes;
import slotwise.eval.waits.JobWaits;

/** Reads the waits of jobs from their schedules. */
final class ScheduleWaits {
  /** A longer wait matters once it has grown by this many median durations. */
  private static final int MARGIN_DURATIONS = 10;

  private static final int FEWEST_LONG_JOBS = 5;

  private ScheduleWaits() {}

  static JobWaits of(List<Schedule> schedules) {
    List<Jobset> jobsets = schedules.stream().map(Schedule::jobs).toList();
    double[] durations =
        RadixSort.sorted(JobMetrics.perJob(schedules, (one, job) -> one.jobs().duration(job)));
    return new JobWaits(
        schedules.stream()
            .map(one -> new EpisodeTimes(one.jobs().size(), one.jobs()::arrival, one::start))
            .toList(),
        MARGIN_DURATIONS * Statistics.percentile(durations, 50),
        (episode, job) ->
            "job "
                + jobsets.get(episode).jobId(job)
                + (jobsets.size() == 1 ? "" : " of jobset " + jobsets.get(episode).id()),
        startedLate(schedules, Statistics.mean(durations)));
  }

  /** A job that is among the last to arrive could not have started sooner, so it does not count. */
  private static OptionalDouble startedLate(List<Schedule> schedules, double meanDuration) {
    int longJobs = 0;
    int late = 0;
    for (Schedule schedule : schedules) {
      Jobset jobs = schedule.jobs();
      for (int job = 0; job < jobs.size(); job++) {
        long lastArrival = jobs.arrival(jobs.size() - 1);
        if (jobs.duration(job) > meanDuration && jobs.arrival(job) < lastArrival) {
          longJobs++;
          late += schedule.start(job) > lastArrival ? 1 : 0;
        }
      }
    }
    return longJobs < FEWEST_LONG_JOBS
        ? OptionalDouble.empty()
        : OptionalDouble.of(late / (double) longJobs);
  }
}
