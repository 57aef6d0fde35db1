package slotwise.experiment.cluster;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.Workloads;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.generate.GeneratedWorkloads;
import slotwise.env.generate.JobMix;
import slotwise.env.generate.TrainingLoads;
import slotwise.env.workload.JobColumn;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;
import slotwise.env.workload.RecordedWorkloads;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.MemoryLimit;
import slotwise.experiment.config.WorkloadKeys;
import slotwise.experiment.jobs.ObjectiveKeys;

/** Reads the workload section, and the sizes of the three parts that it is split into. */
public final class WorkloadConfig {
  public static final int MAX_STEPS = 10_000_000;
  public static final double MIN_RATE = 0.001;
  public static final double MAX_RATE = 100_000;

  static final int MAX_WINDOW = 100_000;

  private static final int WINDOW_JOBS = 1_000;
  private static final int WINDOW_JOBS_PER_MACHINE = 150;
  private static final int AUTO_TEST_JOBSETS = 2_000;
  private static final int AUTO_TEST_JOBS = 200_000;
  private static final int BYTES_PER_TEST_JOB = 100; // With its schedule and metrics, as measured.
  private static final String TOO_MANY =
      "more than " + JobFile.MAX_JOBS + " jobs, which is the limit.";

  private WorkloadConfig() {}

  /**
   * Without a file of its own, the jobs are generated, with the further columns of any file that is
   * tested.
   */
  static Workloads<Jobset> workloads(
      Config config, ClusterSpec cluster, Optional<JobFile> file, Optional<JobFile> tested) {
    JobMix mix = JobMixConfig.mix(config, tested);
    if (file.isEmpty()) {
      ObjectiveKeys.requireColumns(
          config, ObjectiveKeys.read(config), mix.columns().names(), WorkloadConfig::howToDraw);
      mix.whyUnrunnable(cluster)
          .ifPresent(
              reason -> {
                throw new InputException(
                    "The largest job that the config's workload section describes can never run: "
                        + reason);
              });
    }
    double rate = arrivalRate(config, mix, cluster, file.isPresent());
    int steps = config.get(ClusterKeys.STEPS);

    double jobsEach = rate * (steps - 1);
    int validationJobs = config.get(ClusterKeys.VALIDATION_JOBS);
    List<Double> mixed = mixedRates(config, steps);
    double trainingRate = mixed.stream().mapToDouble(each -> each).average().orElse(rate);
    int validationJobsets =
        Math.max(
            mixed.size(),
            (int) Math.ceil(validationJobs / Math.max(1, trainingRate * (steps - 1))));
    int testJobsets = testJobsets(config, jobsEach);
    long seed = config.get(WorkloadKeys.SEED);

    if (file.isPresent()) {
      return new RecordedWorkloads(file.get(), window(config, cluster, meanRate(file.get())));
    }
    List<Double> factors = config.get(ClusterKeys.LOAD_FACTORS);
    var workloads =
        new GeneratedWorkloads(
            mix,
            cluster.resources().size(),
            rate,
            steps,
            Math.min(steps, window(config, cluster, rate)),
            validationJobsets,
            testJobsets,
            seed,
            new TrainingLoads(mixed, Collections.min(factors), Collections.max(factors)));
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

  private static String howToDraw(JobColumn column) {
    return column.equals(JobColumn.WEIGHT)
        ? "Set workload.weights, such as [1, 20]."
        : column.equals(JobColumn.DEADLINE)
            ? "Set workload.deadlineFactors, such as [2, 6]."
            : "Give a job file that has that column.";
  }

  /** The jobs that arrive in a tick. */
  static double meanRate(JobFile file) {
    return file.jobsets().stream().mapToDouble(Jobset::size).sum()
        / file.jobsets().stream().mapToDouble(Jobset::span).sum();
  }

  private static int window(Config config, ClusterSpec cluster, double rate) {
    double ticks = (WINDOW_JOBS + WINDOW_JOBS_PER_MACHINE * cluster.machines().size()) / rate;
    return config
        .get(ClusterKeys.WINDOW)
        .orElse((int) Math.max(SteadyRecipe.SHORT_TICKS, Math.min(MAX_WINDOW, ticks)));
  }

  /** The rates that training takes in turn, if it mixes loads. */
  private static List<Double> mixedRates(Config config, int steps) {
    List<Double> rates = config.get(ClusterKeys.ARRIVAL_RATES).orElse(List.of());
    if (rates.stream().mapToDouble(rate -> rate * (steps - 1)).sum() > JobFile.MAX_JOBS) {
      throw config.error(
          ClusterKeys.ARRIVAL_RATES,
          "a jobset at each makes " + TOO_MANY + " Lower them, or workload.steps.");
    }
    return rates;
  }

  private static double arrivalRate(
      Config config, JobMix mix, ClusterSpec cluster, boolean recorded) {
    Optional<Double> load = config.get(ClusterKeys.LOAD);
    if (load.isEmpty()) {
      return ClusterKeys.RATE.read(config.setting(ClusterKeys.ARRIVAL_RATE)); // It refuses none.
    }
    if (config.get(ClusterKeys.ARRIVAL_RATE).isPresent()) {
      throw config.error(ClusterKeys.LOAD, "workload.arrivalRate is set too. Keep one of them.");
    }
    double implied = load.get() / mix.loadPerArrival(cluster);
    if (recorded) {
      return MIN_RATE; // A file brings its own arrivals.
    }
    if (implied < MIN_RATE || implied > MAX_RATE) {
      throw config.error(
          ClusterKeys.LOAD,
          "that takes %s arrivals a tick, outside %s to %s. Change the load or the job sizes."
              .formatted((float) implied, MIN_RATE, MAX_RATE));
    }
    return implied;
  }

  private static int testJobsets(Config config, double jobsEach) {
    if (jobsEach > JobFile.MAX_JOBS) {
      throw config.error(ClusterKeys.STEPS, "that makes " + TOO_MANY + " Lower it.");
    }
    Optional<Integer> count = config.get(ClusterKeys.JOBSETS);
    if (count.isPresent() && count.get() * jobsEach > JobFile.MAX_JOBS) {
      throw config.error(
          ClusterKeys.JOBSETS, "that makes " + TOO_MANY + " Lower it, or workload.steps.");
    }
    MemoryLimit.require(config, ClusterKeys.STEPS, jobsEach * BYTES_PER_TEST_JOB, "Lower it");
    MemoryLimit.require(
        config, ClusterKeys.JOBSETS, count.orElse(1) * jobsEach * BYTES_PER_TEST_JOB, "Lower it");
    return count.orElse((int) Math.min(AUTO_TEST_JOBSETS, Math.ceil(AUTO_TEST_JOBS / jobsEach)));
  }
}
