package slotwise.env.cluster;

import slotwise.env.workload.JobLabels;

/** The state of a cluster that runs in ticks, with a fixed number of slots and a backlog. */
final class TickState extends ClusterState {
  private final ClusterSpec spec;
  private final int horizon;
  private final RunTimes trueTimes;
  private final long longestHold;
  private final long[] slottedAt;
  private long earliestDue; // No job has been held too long before then.
  private int backlog;
  private long idleSince; // From then on, a job waits beside an empty cluster.

  TickState(ClusterSpec truth, boolean listsPlacedJobs) {
    super(truth.reported(), truth.usable(), new FilledSlots(true), truth.slots(), listsPlacedJobs);
    spec = truth.reported();
    horizon = truth.horizon();
    longestHold = Window.longestHold(horizon);
    slottedAt = new long[truth.slots()];
    trueTimes = new RunTimes(truth.machines().toArray(Machine[]::new));
  }

  @Override
  public ClusterSpec spec() {
    return spec;
  }

  @Override
  public int freeNow(int machine, int resource) {
    Timeline timeline = timeline(machine);
    return capacity(machine, resource) - timeline.capacity(resource) + timeline.free(0, resource);
  }

  @Override
  public int backlog() {
    return backlog;
  }

  @Override
  public boolean mayMoveOn() {
    return filledSlots() == 0 || now() - idleSince < spec.patience();
  }

  @Override
  public boolean mayHold() {
    return mayMoveOn() && (now() < earliestDue || !anyDueJobFits());
  }

  private boolean anyDueJobFits() {
    long earliest = now() + longestHold;
    for (int i = 0; i < filledSlots(); i++) {
      int slot = filledSlot(i);
      long due = slottedAt[slot] + longestHold;
      if (due <= now() && fitsSomewhere(slot)) {
        return true;
      }
      earliest = Math.min(earliest, due);
    }
    earliestDue = earliest;
    return false;
  }

  /** Says that the slot's job has been there since an earlier tick. */
  void setSlottedAt(int slot, long tick) {
    slottedAt[slot] = tick;
  }

  @Override
  public long earliestStart(int slot, int machine, int maxDelay) {
    if (!isFilled(slot) || !admits(slot, machine)) {
      return Timeline.NEVER;
    }
    int ticks = trueTimes.of(machine, duration(slot));
    long latestStart = now() + Math.min(maxDelay, horizon - 1 - ticks);
    return timeline(machine).earliestStart(demand, slot * resources(), ticks, latestStart);
  }

  @Override
  public boolean fitsWhenEmpty(int slot, int machine) {
    return super.fitsWhenEmpty(slot, machine) && trueTimes.of(machine, duration(slot)) < horizon;
  }

  void reset() {
    clear();
    earliestDue = 0;
    setQueue(0, 0, 0);
  }

  /** Counts a job that arrives now. It is in the backlog until {@link #fillSlot} takes it. */
  void arrive() {
    setQueue(backlog + 1, now(), filledSlots() == 0 ? Math.max(idleSince, now()) : idleSince);
  }

  void setQueue(int waiting, long lastArrivalTick, long idleSinceTick) {
    backlog = waiting;
    lastArrival = lastArrivalTick;
    idleSince = idleSinceTick;
  }

  /** Moves the head of the backlog, which is this job, into an empty slot. */
  @Override
  void fillSlot(int slot, int rank, long arrival, int duration, int[] jobDemand, JobLabels labels) {
    super.fillSlot(slot, rank, arrival, duration, jobDemand, labels);
    slottedAt[slot] = now();
    backlog--;
  }

  /** Commits the slot's job to a machine, and returns its finish. */
  long place(int slot, int machine, long start) {
    long finish = start + trueTimes.of(machine, duration(slot));
    commit(slot, machine, start, finish);
    idleSince = Math.max(idleSince, finish);
    return finish;
  }
}
