package slotwise.env.cluster;

import java.util.Arrays;
import slotwise.env.Simulator;
import slotwise.env.workload.Jobset;

/**
 * Replays a jobset on a cluster. Placing a job costs nothing and takes no time. Moving on advances
 * one tick, admits its arrivals, and charges every job that is then in the system. In a log replay
 * it advances to the next arrival or finish instead, and charges for the time until then.
 */
public final class ClusterSimulator implements Simulator<ClusterState, Jobset, Schedule> {
  private static final int LOG_MOMENT_SECONDS = 600;

  private final ClusterState state;
  private final Objective objective;
  private final boolean replaysLog;
  private final FinishQueue placed = new FinishQueue();
  private Jobset jobs;
  private int[] machineOf = new int[0];
  private long[] startOf = new long[0];
  private long[] finishOf = new long[0];
  private int[] finishing = new int[16];

  // Jobs enter slots in order of arrival, so the backlog is the range [slotted, arrived).
  private int slotted;
  private int arrived;
  private int finished;
  private double costPerTick;
  private double unchargedCost; // Jobs present at tick 0 are charged by the first move on.
  private long steps;

  public ClusterSimulator(ClusterSpec spec, Objective objective) {
    this(new ClusterState(spec, true), objective);
  }

  /** A faster simulator whose state lacks {@link ClusterState#placed}, which no observer reads. */
  public static ClusterSimulator forNetworks(ClusterSpec spec, Objective objective) {
    return new ClusterSimulator(new ClusterState(spec, false), objective);
  }

  /** A faster simulator of a log, which keeps no history of run times: only observers read it. */
  public static ClusterSimulator forLogRules(ClusterSpec spec, Objective objective) {
    var simulator = new ClusterSimulator(spec, objective);
    simulator.state.log().dropHistory();
    return simulator;
  }

  private ClusterSimulator(ClusterState state, Objective objective) {
    this.state = state;
    this.objective = objective;
    this.replaysLog = state.spec().replaysLog();
    this.jobs = new Jobset.Builder("", state.resources()).build();
  }

  /** Every job must be runnable: see {@link ClusterSpec#whyUnrunnable}. */
  @Override
  public void reset(Jobset workload) {
    jobs = workload;
    if (startOf.length < jobs.size()) {
      machineOf = new int[2 * jobs.size()];
      startOf = new long[2 * jobs.size()];
      finishOf = new long[2 * jobs.size()];
    }
    state.reset();
    if (replaysLog) {
      state.log().reset(jobs.origin());
    }
    placed.clear();
    slotted = 0;
    arrived = 0;
    finished = 0;
    costPerTick = 0;
    steps = 0;
    admitArrivals();
    unchargedCost = costPerTick;
  }

  @Override
  public ClusterState state() {
    return state;
  }

  @Override
  public double step(int action) {
    steps++;
    if (action != MOVE_ON && tryPlace(state.slotOf(action), state.machineOf(action))) {
      return 0;
    }
    if (state.mayMoveOn()) {
      return replaysLog ? moveToNextEvent() : moveOn();
    }
    forceStart();
    return 0;
  }

  @Override
  public void skipIdleTicks() {
    if (finished == arrived && arrived < jobs.size() && !replaysLog) {
      long lastIdleTick = jobs.arrival(arrived) - 1;
      steps += lastIdleTick - state.now();
      state.advanceTo(lastIdleTick);
    }
  }

  @Override
  public boolean done() {
    return finished == jobs.size();
  }

  @Override
  public long now() {
    return state.now();
  }

  @Override
  public int ticksPerMoment() {
    return replaysLog ? LOG_MOMENT_SECONDS : 1;
  }

  @Override
  public long steps() {
    return steps;
  }

  /** The schedule of the episode that has just ended. */
  @Override
  public Schedule schedule() {
    if (!done()) {
      throw new IllegalStateException("The episode has not ended");
    }
    int size = jobs.size();
    return new Schedule(
        jobs,
        Arrays.copyOf(machineOf, size),
        Arrays.copyOf(startOf, size),
        Arrays.copyOf(finishOf, size));
  }

  private boolean tryPlace(int slot, int machine) {
    long start = state.earliestStart(slot, machine);
    if (start == Timeline.NEVER) {
      return false;
    }
    int job = state.rank(slot);
    machineOf[job] = machine;
    startOf[job] = start;
    long expectedFinish = state.place(slot, machine, start);
    finishOf[job] = replaysLog ? start + jobs.duration(job) : expectedFinish;
    placed.add(job, finishOf[job]);
    if (slotted < arrived) {
      state.fillSlot(slot, jobs, slotted++);
    }
    return true;
  }

  /** Ends the episodes of a policy that will not start anything: takes the first legal action. */
  private void forceStart() {
    for (int action = 0; action < state.slots() * state.machines(); action++) {
      if (tryPlace(state.slotOf(action), state.machineOf(action))) {
        return;
      }
    }
    throw new IllegalStateException("Jobset " + jobs.id() + " has a job that fits no machine");
  }

  private double moveOn() {
    state.advanceTo(state.now() + 1);
    while (placed.hasFinishedBy(state.now())) {
      unchargedCost += finish(placed.poll());
    }
    admitArrivals();
    double reward = -(costPerTick + unchargedCost);
    unchargedCost = 0;
    return reward;
  }

  private double moveToNextEvent() {
    long next =
        Math.min(placed.next(), arrived < jobs.size() ? jobs.arrival(arrived) : Timeline.NEVER);
    double cost = costPerTick * (double) (next - state.now());
    state.advanceTo(next);
    int count = 0;
    while (placed.hasFinishedBy(next)) {
      if (count == finishing.length) {
        finishing = Arrays.copyOf(finishing, 2 * count);
      }
      finishing[count++] = placed.poll();
    }
    // The heap's order of ties depends on when other jobs will end, which must not leak.
    Arrays.sort(finishing, 0, count);
    for (int i = 0; i < count; i++) {
      cost += finish(finishing[i]);
    }
    admitArrivals();
    return -cost;
  }

  /** Returns what the job costs beyond the ticks that it has been charged for. */
  private double finish(int job) {
    state.finish(machineOf[job], job);
    costPerTick -= objective.costPerTick(jobs.duration(job));
    if (++finished == arrived) {
      costPerTick = 0; // Sheds the rounding error of the running sum.
    }
    return objective.topUp(state.now() - jobs.arrival(job), jobs.duration(job));
  }

  private void admitArrivals() {
    int slot = 0;
    while (arrived < jobs.size() && jobs.arrival(arrived) <= state.now()) {
      costPerTick += objective.costPerTick(jobs.duration(arrived++));
      state.arrive();
      if (replaysLog) {
        state.fillSlot(state.spareSlot(), jobs, slotted++);
      } else if (state.filledSlots() < state.slots()) {
        while (state.isFilled(slot)) {
          slot++;
        }
        state.fillSlot(slot, jobs, slotted++);
      }
    }
  }
}
