package slotwise.env.hpc;

import java.util.Arrays;
import slotwise.env.cluster.JobSimulator;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Timeline;
import slotwise.env.workload.Jobset;

/**
 * Replays a job log by sending its events to a {@link LogState}. Moving on advances to the next
 * submission, finish or alarm, and charges for the time until then.
 */
public final class LogSimulator extends JobSimulator {
  private static final int MOMENT_SECONDS = 600;

  private final LogState state;
  private int[] finishing = new int[16];

  public LogSimulator(HpcCluster cluster, Objective objective) {
    super(cluster.resources().size(), objective);
    state = new LogState(cluster);
  }

  @Override
  public void reset(Jobset workload) {
    super.reset(workload);
    state.reset(workload.origin());
    submitArrivals();
  }

  @Override
  public LogState state() {
    return state;
  }

  @Override
  public int ticksPerMoment() {
    return MOMENT_SECONDS;
  }

  @Override
  protected long place(int slot, int machine, long start) {
    int job = state.rank(slot);
    state.start(job);
    return start + jobs().duration(job);
  }

  @Override
  protected double moveOn() {
    long next = Math.min(Math.min(nextFinish(), nextArrival()), state.alarm());
    if (next == Timeline.NEVER) {
      return 0; // The episode has ended.
    }
    double cost = costPerTick() * (double) (next - state.now());
    state.advanceTo(next);
    int count = 0;
    while (nextFinish() <= next) {
      if (count == finishing.length) {
        finishing = Arrays.copyOf(finishing, 2 * count);
      }
      finishing[count++] = pollFinish();
    }
    // The heap's order of ties depends on when other jobs will end, which must not leak.
    Arrays.sort(finishing, 0, count);
    for (int i = 0; i < count; i++) {
      state.finish(finishing[i]);
      cost += settle(finishing[i]);
    }
    submitArrivals();
    return cost;
  }

  private void submitArrivals() {
    while (nextArrival() <= state.now()) {
      int job = pollArrival();
      state.submit(jobs().estimate(job), demandOf(job), jobs().labels(job));
    }
  }
}
