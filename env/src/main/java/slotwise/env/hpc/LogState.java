package slotwise.env.hpc;

import org.jspecify.annotations.Nullable;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Timeline;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

/**
 * A cluster and its queue, built from events. Whoever runs the jobs, be it {@link LogSimulator},
 * another simulator or a live cluster, reports the time and each job that is submitted, starts or
 * finishes. A policy's action asks it to start the job {@code rank(slotOf(action))}.
 *
 * <p>Times are seconds. An event that cannot be true gets an {@link IllegalArgumentException}.
 */
public final class LogState extends ClusterState {
  /** Stands for a slot where there is no such job. */
  public static final int NONE = -1;

  private final HpcCluster cluster;
  private final ClusterSpec spec;
  private final int[] capacity;
  private final int[] free;
  private final int[] released;
  private final WaitingJobs waiting;
  private final ArrivalOrder arrivalOrder = new ArrivalOrder();
  private final JobHistory history;
  private final MissingEstimates missingEstimates;
  private final int[] copied;
  private long origin;
  private long changes;

  /** An empty cluster at second 0. */
  public LogState(HpcCluster cluster) {
    super(cluster);
    this.cluster = cluster;
    int unlimited = Integer.MAX_VALUE;
    spec = new ClusterSpec(cluster.resources(), cluster.machines(), unlimited, 0, unlimited, 0);
    capacity = cluster.capacity().stream().mapToInt(Integer::intValue).toArray();
    free = capacity.clone();
    released = new int[capacity.length];
    waiting = new WaitingJobs(capacity.length);
    history = new JobHistory(capacity.length);
    missingEstimates = new MissingEstimates(history);
    copied = new int[capacity.length];
  }

  /** The same cluster with no jobs, on which to try another scheduler. */
  public LogState newEmpty() {
    return new LogState(cluster);
  }

  /** Forgets every job, and returns to second 0, which is this time in the log. */
  public void reset(long newOrigin) {
    clear();
    changes++;
    origin = newOrigin;
    System.arraycopy(capacity, 0, free, 0, free.length);
    waiting.clear();
    arrivalOrder.clear();
    history.clear();
  }

  /** Sets the time of the events that follow. */
  @Override
  public void advanceTo(long time) {
    require(time >= now(), "time cannot run backwards");
    super.advanceTo(time);
  }

  /**
   * Queues a job, and returns its number: jobs count from 0 in order of submission. A job with
   * {@link Jobset#NO_ESTIMATE} is given a forecast from the jobs that have finished.
   */
  public int submit(int estimate, int[] demand, JobLabels labels) {
    require(estimate >= 0, "an estimate cannot be negative");
    require(demand.length == capacity.length, "a demand needs one number for each resource");
    for (int r = 0; r < demand.length; r++) {
      require(
          demand[r] >= 0 && demand[r] <= capacity[r], "a demand must be from 0 to the capacity");
    }
    int job = history.jobs();
    boolean hasEstimate = estimate != Jobset.NO_ESTIMATE;
    int slot =
        enqueue(
            job,
            hasEstimate ? estimate : missingEstimates.forecast(labels.tenant(), demand[0], now()),
            demand,
            labels);
    double width = width(demand, capacity);
    history.submit(this, slot, width / capacity[0], hasEstimate);
    waiting.add(this, slot, width);
    arrivalOrder.add(slot);
    return job;
  }

  /** Submits what was asked for by a job of another state of this cluster. */
  public int submitLike(JobHistory other, int job) {
    for (int r = 0; r < copied.length; r++) {
      copied[r] = other.demand(job, r);
    }
    return submit(other.estimate(job), copied, other.labels(job));
  }

  /** Starts a waiting job, which is expected to run for its estimate. */
  public void start(int job) {
    int slot = history.slot(job);
    require(slot != NONE && job(slot).mayFitIn(free), "only a waiting job that fits can start");
    changes++;
    for (int r = 0; r < free.length; r++) {
      free[r] -= demand(slot, r);
    }
    history.start(job, now());
    waiting.remove(slot);
    arrivalOrder.remove(slot);
    commit(slot, 0, now(), now() + estimate(slot));
  }

  /** Ends a running job, before or after its estimate. Only now is its run time known. */
  public void finish(int job) {
    require(history.isRunning(job), "only a running job can finish");
    changes++;
    for (int r = 0; r < free.length; r++) {
      released[r] = history.demand(job, r);
      free[r] += released[r];
    }
    history.finish(job, now());
    release(0, released, history.startTime(job) + history.estimate(job));
    removePlaced(0, job);
  }

  /**
   * A log limits neither the slots nor the horizon, and no job may wait beside an empty cluster.
   */
  @Override
  public ClusterSpec spec() {
    return spec;
  }

  @Override
  public int freeNow(int machine, int resource) {
    return free[resource];
  }

  @Override
  public int backlog() {
    return 0;
  }

  @Override
  public boolean mayMoveOn() {
    return filledSlots() == 0 || placed(0).size() > 0;
  }

  /** A log's job starts now or not at all. */
  @Override
  public long earliestStart(int slot, int machine, int maxDelay) {
    return isFilled(slot) && job(slot).mayFitIn(free) ? now() : Timeline.NEVER;
  }

  /**
   * The run time that the job's user asked for, or else a forecast. {@link #duration} is the same.
   */
  public int estimate(int slot) {
    return duration(slot);
  }

  /** The time in the log that is second 0 here. */
  public long origin() {
    return origin;
  }

  /** The slot of the job that has waited longest, or {@link #NONE}. */
  public int oldest() {
    return arrivalOrder.oldest();
  }

  /** The slot of the waiting job that arrived next, or {@link #NONE}. */
  public int nextOldest(int slot) {
    return arrivalOrder.after(slot);
  }

  /** A waiting job as a {@link QueueSearch} sees it. */
  public QueueGroup job(int slot) {
    return waiting.job(slot);
  }

  /** False if no waiting job fits now. It takes no search to say so. */
  public boolean mayFitAny() {
    QueueGroup all = waiting.root();
    return all != null && all.mayFitIn(free);
  }

  /** Gives a waiting job a policy's own number to search by: see {@link QueueGroup#leastWeight}. */
  public void setWeight(int slot, float weight) {
    waiting.setWeight(slot, weight);
  }

  /** All that has happened since second 0. */
  public JobHistory history() {
    return history;
  }

  /** Counts starts, finishes and resets. */
  public long changes() {
    return changes;
  }

  /** A job's largest share of any resource, in units of the first: on CPUs alone, its CPUs. */
  public static double width(int[] demand, int[] capacity) {
    double width = 0;
    for (int r = 0; r < demand.length; r++) {
      width = Math.max(width, (double) demand[r] * capacity[0] / capacity[r]);
    }
    return width;
  }

  int[] free() {
    return free;
  }

  @Nullable QueueGroup queue() {
    return waiting.root();
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException("Bad event: " + problem + ".");
    }
  }
}
