package slotwise.env.objective;

import java.util.List;
import slotwise.env.cluster.ClusterState;
import slotwise.env.workload.Jobset;

/**
 * A job loses all once it can no longer finish in time, and nothing before or after. Policy files
 * store the components.
 *
 * @param slowdown with 0, the job's own deadline counts. Otherwise it is due when its slowdown
 *     would pass this, which is what a percentile turns on
 * @param leastTicks that slowdown counts a shorter duration as this one
 * @param usualTicks the time that counts as 1
 */
public record DeadlineStake(double slowdown, int leastTicks, int usualTicks) implements Stake {
  public DeadlineStake {
    if (!(slowdown >= 0 && leastTicks > 0 && usualTicks > 0)) {
      throw new IllegalArgumentException("it declares an absurd scale of deadlines");
    }
  }

  /** For the jobs' own deadlines. */
  public static DeadlineStake of(List<Jobset> training) {
    return new DeadlineStake(0, 1, Jobset.typicalDuration(training));
  }

  /** The same with this share of the slowdown. */
  public DeadlineStake tightened(double share) {
    return new DeadlineStake(slowdown * share, leastTicks, usualTicks);
  }

  /** The ticks that the job would have to spare if it started there and then. */
  private double slack(ClusterState state, int slot, int machine, long start) {
    return due(state, slot) - (double) start - state.runTicks(slot, machine);
  }

  /** It takes the machine that is fastest for granted. */
  @Override
  public double urgency(ClusterState state, int slot) {
    double slack = slack(state, slot, state.fastestMachine(), state.now());
    return slack < 0 ? 0 : closeness(slack, 4) * 2;
  }

  @Override
  public double loss(ClusterState state, int slot, int machine, long earlier, long later) {
    double before = slack(state, slot, machine, earlier);
    double after = slack(state, slot, machine, later);
    return before < 0 ? 0 : after < 0 ? 1 : (closeness(after, 2) - closeness(before, 2)) / 2;
  }

  @Override
  public String inWords() {
    return slowdown == 0 ? "deadlines" : "slowdowns of up to " + (float) slowdown;
  }

  @Override
  public int ownWidth() {
    return 6;
  }

  @Override
  public void describe(ClusterState state, int slot, int machine, long start, double[] values) {
    double slack = slack(state, slot, machine, start);
    double length = Stake.rising(state.runTicks(slot, machine), 4.0 * usualTicks);
    if (slack >= 0 && slack < Double.POSITIVE_INFINITY) {
      values[0] = 1;
      values[1] = 2 * closeness(slack, 0.5);
      values[2] = 2 * closeness(slack, 4);
      values[3] = values[2] * length;
    } else {
      values[4] = length;
      values[5] = urgency(state, slot) > 0 ? 1 : 0; // It could be in time, but not like this.
    }
  }

  @Override
  public float[] startingWeights() {
    return new float[] {2, 1, 1, 0, 0, -4, -3, 0, 0, 0};
  }

  private double due(ClusterState state, int slot) {
    return slowdown == 0
        ? state.deadline(slot)
        : (double) state.arrival(slot) + slowdown * Math.max(leastTicks, state.duration(slot));
  }

  /** Falls from 1 with no slack, and is one half at so many usual times. */
  private double closeness(double slack, double half) {
    return 1 / (1 + slack / (half * usualTicks));
  }
}
