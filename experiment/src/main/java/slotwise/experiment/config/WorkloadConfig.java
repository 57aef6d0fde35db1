package slotwise.experiment.config;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.Workloads;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.workload.GeneratedWorkloads;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.JobMix;
import slotwise.env.workload.Jobset;
import slotwise.env.workload.Range;
import slotwise.env.workload.RecordedWorkloads;
import slotwise.env.workload.Tenants;

/** Reads the workload section, and the sizes of the three parts that it is split into. */
public final class WorkloadConfig {
  public static final int MAX_STEPS = 10_000_000;
  public static final double MIN_RATE = 0.001;
  public static final double MAX_RATE = 100_000;
  private static final int MAX_MIXED_RATES = 100;
  private static final int AUTO_TEST_JOBSETS = 2_000;
  private static final int AUTO_TEST_JOBS = 200_000;

  private WorkloadConfig() {}

  public static Workloads<Jobset> workloads(
      Config settings, ClusterSpec cluster, Optional<JobFile> file) {
    var mix =
        new JobMix(
            settings.get("workload.shortShare").number(0, 1),
            range(settings.get("workload.shortDuration"), 1),
            range(settings.get("workload.longDuration"), 1),
            range(settings.get("workload.dominantDemand"), 1),
            range(settings.get("workload.otherDemand"), 0),
            tenants(settings));
    if (file.isEmpty()) {
      mix.whyUnrunnable(cluster)
          .ifPresent(
              reason -> {
                throw new InputException(
                    "The largest job that the config's workload section describes can never run: "
                        + reason);
              });
    }
    double rate = arrivalRate(settings, mix, cluster, file.isPresent());
    int steps = settings.get("workload.steps").whole(2, MAX_STEPS);
    int window = settings.get("train.window").whole(2, 100_000);
    double jobsEach = rate * (steps - 1);
    int validationJobs = settings.get("train.validationJobs").whole(1, 1_000_000);
    List<Double> mixed = mixedRates(settings, steps);
    double trainingRate = mixed.stream().mapToDouble(each -> each).average().orElse(rate);
    int validationJobsets =
        Math.max(
            mixed.size(),
            (int) Math.ceil(validationJobs / Math.max(1, trainingRate * (steps - 1))));
    int testJobsets = testJobsets(settings, jobsEach);
    long seed = settings.get("workload.seed").anyWhole();

    if (file.isPresent()) {
      return new RecordedWorkloads(file.get(), window);
    }
    var workloads =
        new GeneratedWorkloads(
            mix,
            cluster.resources().size(),
            rate,
            steps,
            Math.min(steps, window),
            validationJobsets,
            testJobsets,
            seed,
            mixed);
    // With a hundred jobs expected, an empty part cannot happen, and drawing it twice would be
    // slow.
    if (Math.min(trainingRate * (steps - 1) * validationJobsets, jobsEach * testJobsets) < 100
        && Stream.of(workloads.validation(), workloads.test())
            .anyMatch(part -> part.stream().allMatch(jobs -> jobs.size() == 0))) {
      throw new InputException(
          "At this rate no job arrives in the validation or test jobsets. Raise workload.steps, eval.jobsets or train.validationJobs.");
    }
    return workloads;
  }

  /** The rates that training takes in turn, if it mixes loads. */
  private static List<Double> mixedRates(Config settings, int steps) {
    Setting setting = settings.get("train.arrivalRates");
    if (setting.is("none")) {
      return List.of();
    }
    List<Double> rates = setting.numbers(MIN_RATE, MAX_RATE, MAX_MIXED_RATES);
    if (rates.stream().mapToDouble(rate -> rate * (steps - 1)).sum() > JobFile.MAX_JOBS) {
      throw setting.error(
          "a jobset at each makes more than "
              + JobFile.MAX_JOBS
              + " jobs, which is the limit. Lower them, or workload.steps.");
    }
    return rates;
  }

  private static Tenants tenants(Config settings) {
    int count = settings.get("workload.tenants").whole(1, Tenants.MAX);
    return new Tenants(count, settings.get("workload.batchTenants").whole(0, count - 1));
  }

  private static Range range(Setting setting, int least) {
    List<Integer> ends = setting.wholes(least, 1_000_000_000, 2);
    var range = new Range(ends.get(0), ends.get(ends.size() - 1));
    if (range.min() > range.max()) {
      throw setting.error("the smaller number must come first.");
    }
    return range;
  }

  private static double arrivalRate(
      Config settings, JobMix mix, ClusterSpec cluster, boolean recorded) {
    Setting rate = settings.get("workload.arrivalRate");
    Setting load = settings.get("workload.load");
    if (load.is("none")) {
      return rate.number(MIN_RATE, MAX_RATE);
    }
    if (!rate.is("none")) {
      throw load.error("workload.arrivalRate is set too. Keep one of them.");
    }
    double implied = load.number(0.001, 100) / mix.loadPerArrival(cluster);
    if (recorded) {
      return MIN_RATE; // A file brings its own arrivals.
    }
    if (implied < MIN_RATE || implied > MAX_RATE) {
      throw load.error(
          "that takes "
              + (float) implied
              + " arrivals a tick, outside "
              + MIN_RATE
              + " to "
              + MAX_RATE
              + ". Change the load or the job sizes.");
    }
    return implied;
  }

  private static int testJobsets(Config settings, double jobsEach) {
    if (jobsEach > JobFile.MAX_JOBS) {
      throw settings
          .get("workload.steps")
          .error(
              "that makes more than " + JobFile.MAX_JOBS + " jobs, which is the limit. Lower it.");
    }
    Setting jobsets = settings.get("eval.jobsets");
    if (jobsets.is("auto")) {
      return (int) Math.min(AUTO_TEST_JOBSETS, Math.ceil(AUTO_TEST_JOBS / jobsEach));
    }
    int count = jobsets.whole(1, 1_000_000);
    if (count * jobsEach > JobFile.MAX_JOBS) {
      throw jobsets.error(
          "that makes more than "
              + JobFile.MAX_JOBS
              + " jobs, which is the limit. Lower it, or workload.steps.");
    }
    return count;
  }
}
