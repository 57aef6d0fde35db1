package slotwise.experiment.config;

import java.util.Arrays;
import java.util.List;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;
import slotwise.eval.Tuner;

/**
 * Sets a config's generator to a job file's pace, length and largest sizes. Rules can then be tuned
 * for the file without seeing any of its jobs.
 */
public final class GeneratorFit {
  private GeneratorFit() {}

  public static Config of(JobFile file, Config settings) {
    long jobs = 0;
    double ticks = 0;
    int longest = 1;
    int[] largest = new int[settings.get("cluster.resources").items().size()];
    for (Jobset jobset : file.jobsets()) {
      jobs += jobset.size();
      ticks += (double) (jobset.arrival(jobset.size() - 1) - jobset.arrival(0) + 1);
      for (int job = 0; job < jobset.size(); job++) {
        longest = Math.max(longest, jobset.duration(job));
        for (int r = 0; r < largest.length; r++) {
          largest[r] = Math.max(largest[r], jobset.demand(job, r));
        }
      }
    }
    int widest = Math.max(1, Arrays.stream(largest).min().orElseThrow());
    double rate =
        Math.min(Math.max(jobs / ticks, WorkloadConfig.MIN_RATE), WorkloadConfig.MAX_RATE);
    double steps =
        Math.min(
            Math.min(jobs / (double) file.jobsets().size(), Tuner.JOBS) / rate,
            WorkloadConfig.MAX_STEPS - 1);
    return settings.with(
        List.of(
            "workload.arrivalRate=" + rate,
            "workload.steps=" + (1 + (int) Math.ceil(steps)),
            "eval.jobsets=auto",
            capped(settings.get("workload.shortDuration"), longest),
            capped(settings.get("workload.longDuration"), longest),
            capped(settings.get("workload.dominantDemand"), widest),
            capped(settings.get("workload.otherDemand"), widest)));
  }

  private static String capped(Setting range, int most) {
    return range.key()
        + "="
        + range.wholes(0, Integer.MAX_VALUE, 2).stream().map(end -> Math.min(end, most)).toList();
  }
}
