package slotwise.experiment.jobs;

import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.workload.Jobset;
import slotwise.eval.jobs.JobTestbed;
import slotwise.experiment.chart.Stretch;

/**
 * The part of a test jobset that a replay shows.
 *
 * @param longAbove a job is long if schedulers are told that it runs for longer than this
 */
record JobScene(
    JobTestbed<?> testbed, JobView view, Stretch stretch, Jobset jobs, double longAbove) {
  JobScene(JobTestbed<?> testbed, JobView view, Stretch stretch, List<Jobset> jobsets) {
    this(
        testbed,
        view,
        stretch,
        jobsets.get(stretch.episode()),
        jobsets.stream()
            .flatMapToInt(jobs -> IntStream.range(0, jobs.size()).map(jobs::estimate))
            .average()
            .orElseThrow());
  }

  long firstTick() {
    return jobs.arrival(stretch.from());
  }

  /** A jobset's last stretch goes on until every job has finished. */
  long lastTick() {
    return stretch.to() < jobs.size() ? jobs.arrival(stretch.to()) : Long.MAX_VALUE;
  }

  boolean isLong(int job) {
    return shownDuration(job) > longAbove;
  }

  /** The length at which a waiting job is drawn: its estimate, if its user gave one. */
  int shownDuration(int job) {
    return jobs.estimate(job) == Jobset.NO_ESTIMATE ? jobs.duration(job) : jobs.estimate(job);
  }

  long ticksInView() {
    return view.ticksInView().applyAsLong(stretch.indices().map(jobs::duration).sorted().toArray());
  }

  String title() {
    String whole = view.episodeName().apply(jobs);
    return stretch.to() - stretch.from() == jobs.size()
        ? whole
        : "%s, from the arrival of job %s".formatted(whole, jobs.jobId(stretch.from()));
  }
}
