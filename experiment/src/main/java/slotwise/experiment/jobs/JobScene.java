package slotwise.experiment.jobs;

import java.util.List;
import java.util.NavigableSet;
import java.util.stream.IntStream;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.eval.jobs.JobTestbed;
import slotwise.experiment.chart.Stretch;

/**
 * The part of a test jobset that a replay shows.
 *
 * @param longAbove a job is long if it is drawn longer than this while it waits
 */
record JobScene(JobsExperiment<?> experiment, Stretch stretch, Jobset jobs, double longAbove) {
  JobScene(JobsExperiment<?> experiment, Stretch stretch, List<Jobset> jobsets) {
    this(
        experiment,
        stretch,
        jobsets.get(stretch.episode()),
        jobsets.stream()
            .flatMapToInt(
                jobs -> IntStream.range(0, jobs.size()).map(job -> shownDuration(jobs, job)))
            .average()
            .orElseThrow());
  }

  JobTestbed<?> testbed() {
    return experiment.testbed();
  }

  JobView view() {
    return experiment.view();
  }

  long firstTick() {
    return jobs.arrival(stretch.from());
  }

  /** A jobset's last stretch goes on until every job has finished. */
  long lastTick() {
    return stretch.to() < jobs.size() ? jobs.arrival(stretch.to()) : Long.MAX_VALUE;
  }

  /** The time at which the scene ends under this schedule. */
  long end(Schedule schedule) {
    return stretch.to() < jobs.size()
        ? lastTick()
        : IntStream.range(0, jobs.size()).mapToLong(schedule::finish).max().orElseThrow();
  }

  /** What the time that jobs spent in the system has cost, from the first tick to each moment. */
  List<Float> costs(Schedule schedule, NavigableSet<Long> moments) {
    int[] present =
        IntStream.range(0, jobs.size())
            .filter(job -> jobs.arrival(job) < moments.last() && schedule.finish(job) > firstTick())
            .toArray();
    return moments.stream()
        .map(
            time ->
                (float)
                    IntStream.of(present)
                        .mapToDouble(
                            job -> costBy(time, schedule, job) - costBy(firstTick(), schedule, job))
                        .sum())
        .toList();
  }

  private double costBy(long time, Schedule schedule, int job) {
    Objective objective = testbed().objective();
    return time >= schedule.finish(job)
        ? schedule.cost(job, objective)
        : (double) Math.max(0, time - jobs.arrival(job)) * objective.costPerTick(jobs, job);
  }

  boolean isLong(int job) {
    return shownDuration(jobs, job) > longAbove;
  }

  /** The length at which a waiting job is drawn: its estimate, if its user gave one. */
  private static int shownDuration(Jobset jobs, int job) {
    return jobs.estimate(job) == Jobset.NO_ESTIMATE ? jobs.duration(job) : jobs.estimate(job);
  }

  long ticksInView() {
    return view()
        .ticksInView()
        .applyAsLong(stretch.indices().map(jobs::duration).sorted().toArray());
  }

  String title() {
    String whole = view().episodeName().apply(jobs);
    return stretch.to() - stretch.from() == jobs.size()
        ? whole
        : "%s, from the arrival of job %s".formatted(whole, jobs.jobId(stretch.from()));
  }
}
