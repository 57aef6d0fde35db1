package slotwise.env.cluster;

import java.util.Arrays;
import slotwise.env.Simulator;
import slotwise.env.workload.Jobset;

/**
 * What the simulators of jobs share: they know the future, keep the schedule and count the cost.
 * Placing a job costs nothing and takes no time. Each simulator has its own way of moving on.
 */
public abstract class JobSimulator implements Simulator<ClusterState, Jobset, Schedule> {
  private final Objective objective;
  private final FinishQueue running = new FinishQueue();
  private Jobset jobs = Jobset.EMPTY;
  private final FinishedJob settled = new FinishedJob();
  private int[] machineOf = new int[0];
  private long[] startOf = new long[0];
  private long[] finishOf = new long[0];
  private final int[] demand;
  private int arrived;
  private int finished;
  private double costPerTick;
  long steps;

  protected JobSimulator(int resources, Objective objective) {
    demand = new int[resources];
    this.objective = objective;
  }

  /** Every job must fit some machine of the cluster. */
  @Override
  public void reset(Jobset workload) {
    jobs = workload;
    if (startOf.length < jobs.size()) {
      machineOf = new int[2 * jobs.size()];
      startOf = new long[2 * jobs.size()];
      finishOf = new long[2 * jobs.size()];
    }
    running.clear();
    arrived = 0;
    finished = 0;
    costPerTick = 0;
    steps = 0;
  }

  @Override
  public double step(int action) {
    steps++;
    if (action != MOVE_ON && tryPlace(action)) {
      return 0;
    }
    if (state().mayMoveOn()) {
      return -moveOn();
    }
    tryPlace(state().forcedAction());
    return 0;
  }

  @Override
  public boolean done() {
    return finished == jobs.size();
  }

  @Override
  public long now() {
    return state().now();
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

  /** Tells the state of a legal placement, and returns when the job will finish. */
  protected abstract long place(int slot, int machine, long start);

  /** Lets time pass, and returns the cost. */
  protected abstract double moveOn();

  protected Jobset jobs() {
    return jobs;
  }

  /** The job's demand, in an array that the next call overwrites. */
  protected int[] demandOf(int job) {
    for (int r = 0; r < demand.length; r++) {
      demand[r] = jobs.demand(job, r);
    }
    return demand;
  }

  /** What one tick costs with the jobs that are now in the system. */
  protected double costPerTick() {
    return costPerTick;
  }

  /** When the next job arrives, or {@link Timeline#NEVER}. */
  protected long nextArrival() {
    return arrived < jobs.size() ? jobs.arrival(arrived) : Timeline.NEVER;
  }

  /** Starts to charge for the next job to arrive, and returns it. */
  protected int pollArrival() {
    costPerTick += objective.costPerTick(jobs, arrived);
    return arrived++;
  }

  /** When the next job finishes, or {@link Timeline#NEVER}. */
  protected long nextFinish() {
    return running.next();
  }

  /** Returns the next job to finish, which the caller then settles. */
  protected int pollFinish() {
    return running.poll();
  }

  /** Stops charging for a job, and returns what it costs beyond its ticks in the system. */
  protected double settle(int job) {
    costPerTick -= objective.costPerTick(jobs, job);
    if (++finished == arrived) {
      costPerTick = 0; // Sheds the rounding error of the running sum.
    }
    if (!objective.isMean()) {
      return done() ? schedule().totalCost(objective) : 0;
    }
    return objective.costAtFinish(settled.is(jobs, job, startOf[job], finishOf[job]));
  }

  boolean isEmpty() {
    return finished == arrived;
  }

  int machineOf(int job) {
    return machineOf[job];
  }

  private boolean tryPlace(int action) {
    ClusterState state = state();
    int slot = state.slotOf(action);
    int machine = state.machineOf(action);
    long start = state.earliestStart(slot, machine);
    if (start == Timeline.NEVER) {
      return false;
    }
    int job = state.rank(slot);
    machineOf[job] = machine;
    startOf[job] = start;
    finishOf[job] = place(slot, machine, start);
    running.add(job, finishOf[job]);
    return true;
  }
}
