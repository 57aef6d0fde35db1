package slotwise.eval.jobs;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.Machine;
import slotwise.env.workload.Jobset;
import slotwise.eval.Trait;

/** Measures what jobsets ask of a cluster. */
public final class JobTraits {
  private JobTraits() {}

  /** Every trait of jobs that needs no schedule. There are none if there is no job. */
  public static Map<Trait, Double> of(List<Jobset> jobsets, Cluster cluster) {
    int resources = cluster.resources().size();
    double[] largest = new double[resources];
    double[] workPerTick = new double[resources];
    for (Machine machine : cluster.machines()) {
      for (int r = 0; r < resources; r++) {
        largest[r] = Math.max(largest[r], machine.capacity().get(r));
        workPerTick[r] += machine.capacity().get(r) * machine.speed();
      }
    }
    var durations = new IntSummaryStatistics();
    var spans = new LongSummaryStatistics();
    double[] busyTicks = new double[resources];
    double sizes = 0;
    for (Jobset jobs : jobsets) {
      for (int job = 0; job < jobs.size(); job++) {
        double size = 0;
        for (int r = 0; r < resources; r++) {
          busyTicks[r] += (double) jobs.duration(job) * jobs.demand(job, r) / workPerTick[r];
          size = Math.max(size, jobs.demand(job, r) / largest[r]);
        }
        sizes += size;
        durations.accept(jobs.duration(job));
      }
      if (jobs.size() > 0) {
        spans.accept(jobs.arrival(jobs.size() - 1) - jobs.arrival(0) + 1);
      }
    }
    Map<Trait, Double> traits = new EnumMap<>(Trait.class);
    if (durations.getCount() > 0) {
      traits.put(
          Trait.LOAD, Arrays.stream(busyTicks).max().orElseThrow() / (double) spans.getSum());
      traits.put(Trait.MEAN_DURATION, durations.getAverage());
      traits.put(Trait.LONGEST_DURATION, (double) durations.getMax());
      traits.put(Trait.JOB_SIZE, sizes / (double) durations.getCount());
      traits.put(Trait.EPISODE_LENGTH, (double) spans.getMax());
    }
    return traits;
  }
}
