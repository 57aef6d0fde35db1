package slotwise.env.cluster;

import slotwise.env.workload.Jobset;

/**
 * Replays a jobset on a cluster in ticks. Moving on advances one tick, admits its arrivals, and
 * charges every job that is then in the system.
 */
public final class ClusterSimulator extends JobSimulator {
  private final TickState state;
  private int slotted; // Jobs enter slots in order of arrival, so this one heads the backlog.
  private double unchargedCost; // Jobs present at tick 0 are charged by the first move on.

  public ClusterSimulator(ClusterSpec spec, Objective objective) {
    this(new TickState(spec, true), objective);
  }

  /** A faster simulator whose state lacks {@link ClusterState#placed}, which no observer reads. */
  public static ClusterSimulator forNetworks(ClusterSpec spec, Objective objective) {
    return new ClusterSimulator(new TickState(spec, false), objective);
  }

  private ClusterSimulator(TickState state, Objective objective) {
    super(state.resources(), objective);
    this.state = state;
  }

  @Override
  public void reset(Jobset workload) {
    super.reset(workload);
    state.reset();
    slotted = 0;
    admitArrivals();
    unchargedCost = costPerTick();
  }

  @Override
  public ClusterState state() {
    return state;
  }

  @Override
  public void skipIdleTicks() {
    if (isEmpty() && !done()) {
      long lastIdleTick = nextArrival() - 1;
      steps += lastIdleTick - state.now();
      state.advanceTo(lastIdleTick);
    }
  }

  @Override
  protected long place(int slot, int machine, long start) {
    long finish = state.place(slot, machine, start);
    if (state.backlog() > 0) {
      fillFromBacklog(slot);
    }
    return finish;
  }

  @Override
  protected double moveOn() {
    state.advanceTo(state.now() + 1);
    while (nextFinish() <= state.now()) {
      int job = pollFinish();
      state.removePlaced(machineOf(job), job);
      unchargedCost += settle(job);
    }
    admitArrivals();
    double cost = costPerTick() + unchargedCost;
    unchargedCost = 0;
    return cost;
  }

  private void fillFromBacklog(int slot) {
    int job = slotted++;
    state.fillSlot(
        slot, job, jobs().arrival(job), jobs().estimate(job), demandOf(job), jobs().labels(job));
  }

  private void admitArrivals() {
    int slot = 0;
    while (nextArrival() <= state.now()) {
      pollArrival();
      state.arrive();
      if (state.filledSlots() < state.slots()) {
        while (state.isFilled(slot)) {
          slot++;
        }
        fillFromBacklog(slot);
      }
    }
  }
}
