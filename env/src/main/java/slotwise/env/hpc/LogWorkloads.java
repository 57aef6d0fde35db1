package slotwise.env.hpc;

import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.env.Sha256;
import slotwise.env.Workloads;
import slotwise.env.workload.DataSplit;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;

/**
 * Logs split by time: 60% of each one's jobs for training, 10% for validation and the last 30% for
 * test. Validation and test are each one unbroken replay from an empty cluster. Training takes the
 * logs in turn, and only the first is tested.
 */
public final class LogWorkloads implements Workloads<Jobset> {
  private final List<Jobset> logs; // Each one's id is its index.
  private final List<PreparedLog> prepared;
  private final int windowJobs;
  private final boolean readsColumns;

  /**
   * A training episode is so many consecutive jobs. See {@link DataSplit#FEWEST} for the least log.
   */
  public LogWorkloads(List<PreparedLog> prepared, int windowJobs) {
    this(prepared, windowJobs, false);
  }

  /** The same, for a run that may read the jobs' further columns, so that they must not change. */
  public LogWorkloads(List<PreparedLog> prepared, int windowJobs, boolean readsColumns) {
    this.readsColumns = readsColumns;
    logs =
        IntStream.range(0, prepared.size())
            .mapToObj(log -> prepared.get(log).jobs().withId(Integer.toString(log)))
            .toList();
    this.prepared = List.copyOf(prepared);
    this.windowJobs = windowJobs;
  }

  /** The log that the jobs are part of. */
  public PreparedLog logOf(Jobset jobs) {
    return prepared.get(Integer.parseInt(jobs.id()));
  }

  /** All the jobs of the log that these are part of. */
  public Jobset wholeOf(Jobset jobs) {
    return logs.get(Integer.parseInt(jobs.id()));
  }

  /** The jobs in the training parts of all the logs. */
  public long trainingJobs() {
    return logs.stream().mapToLong(jobs -> DataSplit.trainingEnd(jobs.size())).sum();
  }

  @Override
  public Jobset training(long seed, int round, int index) {
    Jobset jobs = logs.get((round + index) % logs.size());
    int end = DataSplit.trainingEnd(jobs.size());
    int size = Math.min(windowJobs, end);
    int from = Seeds.stream(seed, Purpose.TRAINING_JOBS, round, index).nextInt(end - size + 1);
    return jobs.slice(from, from + size);
  }

  @Override
  public List<Jobset> validation() {
    return logs.stream()
        .map(
            jobs ->
                jobs.slice(DataSplit.trainingEnd(jobs.size()), DataSplit.testStart(jobs.size())))
        .toList();
  }

  @Override
  public List<Jobset> test() {
    Jobset jobs = logs.get(0);
    return List.of(jobs.slice(DataSplit.testStart(jobs.size()), jobs.size()));
  }

  /** The latest jobs before the test part, unbroken. */
  @Override
  public List<Jobset> tuning(int count) {
    int testStart = DataSplit.testStart(logs.get(0).size());
    return List.of(logs.get(0).slice(Math.max(0, testStart - count), Math.max(1, testStart)));
  }

  @Override
  public int jobsIn(Jobset workload) {
    return workload.size();
  }

  @Override
  public String fingerprint() {
    List<String> each = logs.stream().map(this::fingerprint).toList();
    return each.size() == 1 ? each.get(0) : Sha256.hex(String.join("", each));
  }

  /** A pool is known by the config, but nodes come from a file that may have changed. */
  private String fingerprint(Jobset jobs) {
    HpcCluster cluster = logOf(jobs).cluster();
    String plain = JobFile.digest(List.of(jobs), cluster.resources().size());
    String digest = readsColumns ? JobFile.withColumns(plain, List.of(jobs)) : plain;
    return cluster
        .nodes()
        .map(
            layout ->
                Sha256.hex(
                    digest
                        + layout.nodes().stream()
                            .map(node -> List.of(node.capacity(), node.weight(), node.partitions()))
                            .toList()))
        .orElse(digest);
  }
}
