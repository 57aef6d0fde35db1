package slotwise.experiment.cluster;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;
import slotwise.eval.Tuner;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;

/**
 * Sets a config's generator to a job file's pace, length and largest sizes. Rules can then be tuned
 * for the file without seeing any of its jobs.
 */
public final class GeneratorFit {

  private GeneratorFit() {}

  public static Config of(JobFile file, Config config) {
    long jobs = 0;

    int longest = 1;
    int[] largest = new int[config.get(ClusterKeys.RESOURCES).size()];
    for (Jobset jobset : file.jobsets()) {
      jobs += jobset.size();

      for (int job = 0; job < jobset.size(); job++) {
        longest = Math.max(longest, jobset.duration(job));
        for (int r = 0; r < largest.length; r++) {
          largest[r] = Math.max(largest[r], jobset.demand(job, r));
        }
      }
    }
    int widest = Math.max(1, Arrays.stream(largest).min().orElseThrow());
    double rate =
        Math.min(
            Math.max(WorkloadConfig.meanRate(file), WorkloadConfig.MIN_RATE),
            WorkloadConfig.MAX_RATE);
    double steps =
        Math.min(
            Math.min(jobs / (double) file.jobsets().size(), Tuner.JOBS) / rate,
            WorkloadConfig.MAX_STEPS - 1);
    Config fitted =
        config
            .with(ClusterKeys.ARRIVAL_RATE, Optional.of(rate))
            .with(ClusterKeys.STEPS, 1 + (int) Math.ceil(steps))
            .with(ClusterKeys.JOBSETS, Optional.empty());

    fitted = capped(fitted, ClusterKeys.SHORT_DURATION, longest);
    fitted = capped(fitted, ClusterKeys.LONG_DURATION, longest);
    fitted = capped(fitted, ClusterKeys.DOMINANT_DEMAND, widest);
    return capped(fitted, ClusterKeys.OTHER_DEMAND, widest);
  }

  private static Config capped(Config config, Key<List<Integer>> range, int most) {
    return config.with(range, config.get(range).stream().map(end -> Math.min(end, most)).toList());
  }
}
