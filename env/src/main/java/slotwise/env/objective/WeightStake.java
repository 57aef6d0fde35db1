package slotwise.env.objective;

import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.cluster.ClusterState;
import slotwise.env.workload.Jobset;

/**
 * A job loses its weight for each of its durations that it waits. Policy files store the
 * components.
 *
 * @param usualWeight the weight that counts as 1
 * @param usualTicks the duration that counts as 1
 */
public record WeightStake(double usualWeight, int usualTicks) implements Stake {
  public WeightStake {
    if (!(usualWeight > 0 && usualTicks > 0)) {
      throw new IllegalArgumentException("it declares an absurd scale of weights");
    }
  }

  /** The scales are powers of two, so that like jobs give the same ones. */
  public static WeightStake of(List<Jobset> training) {
    double mean =
        training.stream()
            .flatMapToDouble(
                jobs ->
                    IntStream.range(0, jobs.size())
                        .mapToDouble(job -> jobs.labels(job).values().weight()))
            .average()
            .orElse(1);
    return new WeightStake(
        mean > 0 ? Math.scalb(1.0, Math.getExponent(mean * Math.sqrt(2))) : 1,
        Jobset.typicalDuration(training));
  }

  @Override
  public double urgency(ClusterState state, int slot) {
    return state.weight(slot) / usualWeight * usualTicks / state.duration(slot);
  }

  @Override
  public double loss(ClusterState state, int slot, int machine, long earlier, long later) {
    return urgency(state, slot) * (double) (later - earlier) / (4.0 * usualTicks);
  }

  @Override
  public String inWords() {
    return "weights";
  }

  @Override
  public int ownWidth() {
    return 4;
  }

  @Override
  public void describe(ClusterState state, int slot, int machine, long start, double[] values) {
    double urgency = urgency(state, slot);
    values[0] = Stake.rising(state.weight(slot), usualWeight);
    values[1] = Stake.rising(urgency, 0.25);
    values[2] = Stake.rising(urgency, 4);
    values[3] =
        Stake.rising(
            loss(state, slot, machine, state.now(), start + state.runTicks(slot, machine)), 1);
  }

  @Override
  public float[] startingWeights() {
    return new float[] {0, 2, 8, 0, -2, 0, 0, 0};
  }
}
