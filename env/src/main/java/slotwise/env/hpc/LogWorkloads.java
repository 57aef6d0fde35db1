package slotwise.env.hpc;

import java.util.List;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.env.Workloads;
import slotwise.env.workload.DataSplit;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;

/**
 * A log split by time: 60% of its jobs for training, 10% for validation and the last 30% for test.
 * Validation and test are each one unbroken replay from an empty cluster.
 */
public final class LogWorkloads implements Workloads<Jobset> {
  private final Jobset jobs;
  private final int windowJobs;
  private final int validationStart;
  private final int testStart;
  private final HpcCluster cluster;

  /**
   * A training episode is so many consecutive jobs. See {@link DataSplit#FEWEST} for the least log.
   */
  public LogWorkloads(PreparedLog log, int windowJobs) {
    jobs = log.jobs();
    cluster = log.cluster();
    validationStart = DataSplit.trainingEnd(jobs.size());
    testStart = DataSplit.testStart(jobs.size());
    this.windowJobs = Math.min(windowJobs, validationStart);
  }

  @Override
  public Jobset training(long seed, int round, int index) {
    int from =
        Seeds.stream(seed, Purpose.TRAINING_JOBS, round, index)
            .nextInt(validationStart - windowJobs + 1);
    return jobs.slice(from, from + windowJobs);
  }

  @Override
  public List<Jobset> validation() {
    return List.of(jobs.slice(validationStart, testStart));
  }

  @Override
  public List<Jobset> test() {
    return List.of(jobs.slice(testStart, jobs.size()));
  }

  /** The latest jobs before the test part, unbroken. */
  @Override
  public List<Jobset> tuning(int count) {
    return List.of(jobs.slice(Math.max(0, testStart - count), Math.max(1, testStart)));
  }

  @Override
  public int jobsIn(Jobset workload) {
    return workload.size();
  }

  @Override
  public String fingerprint() {
    return JobFile.digest(List.of(jobs), cluster.resources().size());
  }
}
