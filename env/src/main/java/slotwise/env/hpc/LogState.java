package slotwise.env.hpc;

import static slotwise.env.hpc.BadEvents.badEvent;
import static slotwise.env.hpc.BadEvents.require;

import java.util.List;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.PlacedJobs;
import slotwise.env.cluster.Timeline;
import slotwise.env.node.Allocation;
import slotwise.env.node.NodeState;
import slotwise.env.node.RunningJob;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobPart;
import slotwise.env.workload.Jobset;

/**
 * A cluster and its queue, built from events. Whoever runs the jobs, be it {@link LogSimulator},
 * another simulator or a live cluster, reports the time and each job that is submitted, starts or
 * finishes. A policy's action asks it to start the job {@code rank(slotOf(action))}.
 *
 * <p>On a cluster of nodes, machine 0 is their sum. Whether a job fits now is exact, and the state
 * chooses its nodes when it starts, unless it is told them.
 *
 * <p>Times are seconds. An event that cannot be true gets an {@link IllegalArgumentException}.
 */
public final class LogState extends ClusterState {
  /** Stands for a slot where there is no such job. */
  public static final int NONE = -1;

  private final HpcCluster cluster;
  private final ClusterSpec spec;
  private final FreeCapacity free;
  private final int[] scratch;
  private final WaitingJobs waiting;
  private final ArrivalOrder arrivalOrder = new ArrivalOrder();
  private final JobHistory history;
  private final MissingEstimates missingEstimates;

  private long origin;
  private final @Nullable NodeState nodes;
  private @Nullable IntFunction<@Nullable Allocation> nextPlacement;
  // The timeline and the placed jobs cost much, so each is kept only once it has been asked for.
  private boolean keepsTimeline;
  private boolean keepsPlaced;
  private int running;
  private long alarm = Timeline.NEVER;
  private OptionalLong assumedLongestWait = OptionalLong.empty();

  /** An empty cluster at second 0. */
  public LogState(HpcCluster cluster) {
    super(cluster);
    this.cluster = cluster;
    int unlimited = Integer.MAX_VALUE;
    spec = new ClusterSpec(cluster.resources(), cluster.machines(), unlimited, 0, unlimited, 0);
    nodes = cluster.nodes().map(NodeState::new).orElse(null);
    free = new FreeCapacity(cluster, nodes);
    scratch = new int[resources()];
    waiting = new WaitingJobs(resources(), nodes != null);
    history = new JobHistory(resources());
    missingEstimates = new MissingEstimates(history);
  }

  /** The same cluster with no jobs, on which to try another scheduler. */
  public LogState newEmpty() {
    return new LogState(cluster);
  }

  /** Forgets every job, and returns to second 0, which is this time in the log. */
  public void reset(long newOrigin) {
    clear();
    if (nodes != null) {
      nodes.clear();
    }
    nextPlacement = null;
    running = 0;
    alarm = Timeline.NEVER;
    origin = newOrigin;
    free.reset();
    waiting.clear();
    arrivalOrder.clear();
    history.clear();
  }

  /** Sets the time of the events that follow. */
  @Override
  public void advanceTo(long time) {
    require(time >= now(), "time cannot run backwards");
    super.advanceTo(time);
    nextPlacement = null;
    alarm = alarm <= time ? Timeline.NEVER : alarm;
  }

  /**
   * Queues a job, and returns its number: jobs count from 0 in order of submission. A job with
   * {@link Jobset#NO_ESTIMATE} is given a forecast from the jobs that have finished.
   */
  public int submit(int estimate, int[] demand, JobLabels labels) {
    require(estimate >= 0, "an estimate cannot be negative");
    free.requireEverFits(demand, labels);
    int job = history.jobs();
    boolean hasEstimate = estimate != Jobset.NO_ESTIMATE;
    int slot =
        enqueue(
            job,
            hasEstimate ? estimate : missingEstimates.forecast(labels.tenant(), demand[0], now()),
            demand,
            labels);
    double width = width(demand, free.capacity);
    history.submit(this, slot, width / free.capacity[0], hasEstimate);
    waiting.add(this, slot, width);
    arrivalOrder.add(slot);
    return job;
  }

  /** Refuses, as {@link #submit} would, a job that could not start even if nothing ran. */
  public void requireEverFits(int[] demand, JobLabels labels) {
    free.requireEverFits(demand, labels);
  }

  /** Submits what was asked for by a job of another state of this cluster. */
  public int submitLike(JobHistory other, int job) {
    return submitLike(other, job, other.estimate(job));
  }

  /** The same with another estimate. */
  public int submitLike(JobHistory other, int job, int estimate) {
    return submit(estimate, demandOf(other, job), other.labels(job));
  }

  /** Starts a waiting job, which is expected to run for its estimate. */
  public void start(int job) {
    start(job, null);
  }

  /**
   * Starts it on these nodes. With none, they are chosen by {@link #nodesFor}. A pool has no use
   * for them.
   */
  public void start(int job, @Nullable Allocation given) {
    int slot = history.slot(job);
    require(
        slot != NONE && job(slot).mayFitIn(free.units), "only a waiting job that fits can start");
    long end = now() + estimate(slot);
    if (nodes != null) {
      Allocation chosen = given != null ? given : nodesFor(slot);
      if (chosen == null || !nodes.hasRoomFor(chosen) || !chosen.addsUpTo(job(slot).leastDemand)) {
        throw badEvent("a job's nodes must have room for all of its demand");
      }
      nodes.start(new RunningJob(job, end, chosen));
    }
    nextPlacement = null;
    running++;
    free.add(-1, job(slot).leastDemand);
    history.start(job, now());
    history.expectEnd(job, end);
    waiting.remove(slot);
    arrivalOrder.remove(slot);
    vacate(slot, 0);
    book(job, keepsTimeline, keepsPlaced);
  }

  /** Revises when a running job is expected to end. */
  public void expectEnd(int job, long end) {
    require(history.isRunning(job), "only a running job has an expected end");
    unbook(job);
    history.expectEnd(job, end);
    if (nodes != null) {
      var revised = new RunningJob(job, end, nodes.nodesOf(job));
      nodes.finish(job);
      nodes.start(revised);
    }
    book(job, keepsTimeline, keepsPlaced);
  }

  /** Ends a running job, before or after its estimate. Only now is its run time known. */
  public void finish(int job) {
    require(history.isRunning(job), "only a running job can finish");
    running--;
    free.add(1, demandOf(history, job));
    history.finish(job, now());
    unbook(job);
    if (nodes != null) {
      nodes.finish(job);
    }
  }

  /** Takes a waiting job out of the queue. */
  public void cancel(int job) {
    int slot = history.slot(job);
    require(slot != NONE, "only a waiting job can be cancelled");
    nextPlacement = null;
    history.cancel(job, now());
    waiting.remove(slot);
    arrivalOrder.remove(slot);
    vacate(slot, 0);
  }

  /** The job that a policy's action starts, or {@link #NONE} if it moves on and may do so. */
  public int jobStartedBy(int action) {
    if (places(action)) {
      return rank(slotOf(action));
    }
    return mayMoveOn() ? NONE : rank(slotOf(forcedAction()));
  }

  /** What runs on each node, or null if the cluster is one pool. */
  public @Nullable NodeState nodes() {
    return nodes;
  }

  /** Where a running job lies, or null if the cluster is one pool. */
  public @Nullable Allocation allocation(int job) {
    return nodes == null ? null : nodes.nodesOf(job);
  }

  /** What a waiting job asks of nodes, which is nothing in a pool. */
  public List<JobPart> parts(int slot) {
    return nodes == null ? List.of() : FreeCapacity.partsOf(job(slot).leastDemand, labels(slot));
  }

  /**
   * The nodes that a waiting job would get if it started now. Null if it has no room, or in a pool.
   */
  public @Nullable Allocation nodesFor(int slot) {
    Allocation wished = nextPlacement == null ? null : nextPlacement.apply(slot);
    return wished != null || nodes == null
        ? wished
        : nodes.picker().pick(parts(slot), nodes.room(), nodes.all());
  }

  /**
   * Lets a rule choose the nodes of the job that it starts next, by its slot. Null leaves a job to
   * the cluster's placement. It holds until the next event.
   */
  public void placeNextWith(IntFunction<@Nullable Allocation> choice) {
    nextPlacement = choice;
  }

  /**
   * Asks for a decision at a later time even if nothing happens by then, in place of any earlier
   * request. Until then, a rule may let jobs wait beside an empty cluster.
   */
  public void wakeAt(long time) {
    alarm = time > now() ? time : Timeline.NEVER;
  }

  /** When a rule has asked to be woken, or {@link Timeline#NEVER}. */
  public long alarm() {
    return alarm;
  }

  /**
   * Has a guard take this as EASY's longest wait, and not work that out. A training episode is too
   * short to have a past, so it is given one. A replay that is scored must never be.
   */
  public void assumeLongestWait(long seconds) {
    assumedLongestWait = OptionalLong.of(seconds);
  }

  public OptionalLong assumedLongestWait() {
    return assumedLongestWait;
  }

  public boolean isIdle() {
    return running == 0;
  }

  /**
   * The least share that a waiting job would leave free in its partition, of any resource that it
   * uses.
   */
  public float freeShareAfter(int slot) {
    return free.shareAfter(job(slot));
  }

  @Override
  public Timeline timeline(int machine) {
    if (!keepsTimeline) {
      keepsTimeline = true;
      bookRunning(true, false);
    }
    return super.timeline(machine);
  }

  @Override
  public PlacedJobs placed(int machine) {
    if (!keepsPlaced) {
      keepsPlaced = true;
      bookRunning(false, true);
    }
    return super.placed(machine);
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
    return free.units[resource];
  }

  @Override
  public int backlog() {
    return 0;
  }

  @Override
  public boolean mayMoveOn() {
    return filledSlots() == 0 || running > 0 || alarm != Timeline.NEVER;
  }

  /** A log's job starts now or not at all. */
  @Override
  public long earliestStart(int slot, int machine, int maxDelay) {
    // A rule may know of room for the parts of a heterogeneous job that the placement would miss.
    boolean fits =
        isFilled(slot)
            && (free.mayFit(job(slot))
                || (nextPlacement != null && parts(slot).size() > 1 && nodesFor(slot) != null));
    return fits ? now() : Timeline.NEVER;
  }

  @Override
  public boolean fitsNow(int slot, int machine) {
    return earliestStart(slot, machine, 0) != Timeline.NEVER;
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
    return all != null && free.mayFit(all);
  }

  /** Gives a waiting job a policy's own number to search by: see {@link QueueGroup#leastWeight}. */
  public void setWeight(int slot, float weight) {
    waiting.setWeight(slot, weight);
  }

  /** All that has happened since second 0. */
  public JobHistory history() {
    return history;
  }

  /** A job's largest share of any resource, in units of the first: on CPUs alone, its CPUs. */
  public static double width(int[] demand, int[] capacity) {
    double width = 0;
    for (int r = 0; r < demand.length; r++) {
      width = Math.max(width, (double) demand[r] * capacity[0] / capacity[r]);
    }
    return width;
  }

  FreeCapacity free() {
    return free;
  }

  @Nullable QueueGroup queue() {
    return waiting.root();
  }

  private void bookRunning(boolean onTimeline, boolean amongPlaced) {
    for (int job = 0; job < history.jobs(); job++) {
      if (history.isRunning(job)) {
        book(job, onTimeline, amongPlaced);
      }
    }
  }

  private void book(int job, boolean onTimeline, boolean amongPlaced) {
    if (onTimeline) {
      reserve(0, demandOf(history, job), 0, now(), history.expectedEnd(job));
    }
    if (amongPlaced) {
      addPlaced(0, job, history.startTime(job), history.labels(job), demandOf(history, job), 0);
    }
  }

  private void unbook(int job) {
    nextPlacement = null;
    release(0, demandOf(history, job), keepsTimeline ? history.expectedEnd(job) : now());
    if (keepsPlaced) {
      removePlaced(0, job);
    }
  }

  /** In an array that the next call overwrites. */
  private int[] demandOf(JobHistory jobs, int job) {
    for (int r = 0; r < scratch.length; r++) {
      scratch[r] = jobs.demand(job, r);
    }
    return scratch;
  }
}
