package slotwise.env.objective;

import slotwise.env.cluster.ClusterState;

/**
 * A job loses more and more as its wait nears a limit. Policy files store the component.
 *
 * @param limit in ticks
 */
public record WaitStake(long limit) implements Stake {
  /** Jobs that are further past the limit are all equally urgent. */
  private static final double MOST_SHARE = 1.5;

  public WaitStake {
    if (limit < 1) {
      throw new IllegalArgumentException("it declares an absurd limit on waits");
    }
  }

  @Override
  public double urgency(ClusterState state, int slot) {
    return pressure(state, slot, state.now());
  }

  @Override
  public double loss(ClusterState state, int slot, int machine, long earlier, long later) {
    return pressure(state, slot, later);
  }

  @Override
  public String inWords() {
    return "waits of up to " + limit;
  }

  @Override
  public int ownWidth() {
    return 2;
  }

  @Override
  public void describe(ClusterState state, int slot, int machine, long start, double[] values) {
    values[0] = 2 * share(state, slot, state.now());
    values[1] = Stake.rising(urgency(state, slot), 1);
  }

  @Override
  public float[] startingWeights() {
    return new float[] {0, 8, -4, 0, 0, 0};
  }

  /** It is 1 at seven tenths of the limit. */
  private double pressure(ClusterState state, int slot, long time) {
    double square = share(state, slot, time) * share(state, slot, time);
    return 4 * square * square;
  }

  private double share(ClusterState state, int slot, long time) {
    return Math.min(MOST_SHARE, (double) (time - state.arrival(slot)) / (double) limit);
  }
}
