package slotwise.cli.report.jobs;

import java.util.List;
import java.util.stream.IntStream;
import slotwise.cli.report.Stretch;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Objective;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.workload.Jobset;

/**
 * The part of a test jobset that a replay shows.
 *
 * @param longAbove a job is long if schedulers are told that it runs for longer than this
 */
record JobScene(
    Cluster cluster, Objective objective, Stretch stretch, Jobset jobs, double longAbove) {
  JobScene(Cluster cluster, Objective objective, Stretch stretch, List<Jobset> jobsets) {
    this(
        cluster,
        objective,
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
    return jobs.estimate(job) > longAbove;
  }

  /** How far the pictures look ahead. A log has no horizon, and some very long jobs. */
  long ticksInView() {
    int[] durations = stretch.indices().map(jobs::duration).sorted().toArray();
    return cluster instanceof HpcCluster
        ? durations[durations.length * 9 / 10]
        : Math.min(
            ((ClusterSpec) cluster).horizon(), Math.max(20, 2L * durations[durations.length - 1]));
  }

  String title() {
    String whole = cluster instanceof HpcCluster ? "The log" : "Jobset " + jobs.id();
    return stretch.to() - stretch.from() == jobs.size()
        ? whole
        : "%s, from the arrival of job %s".formatted(whole, jobs.jobId(stretch.from()));
  }
}
