package slotwise.agent.hpc.forecast;

import java.util.List;
import java.util.stream.IntStream;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Network;

/**
 * The network that forecasts run times. Policy files store the component names.
 *
 * @param hidden the width of each hidden layer
 * @param parameters in {@link Architecture}'s order
 */
public record Predictor(List<Integer> hidden, List<Float> parameters) {
  public Predictor {
    hidden = List.copyOf(hidden);
    parameters = List.copyOf(parameters);
    var architecture = architectureOf(hidden);
    if (hidden.stream().anyMatch(units -> units < 1)
        || architecture.isTooLarge()
        || parameters.size() != architecture.parameters()
        || !parameters.stream().allMatch(Float::isFinite)) {
      throw new IllegalArgumentException("its run-time predictor is damaged");
    }
  }

  public static Predictor of(List<Integer> hidden, float[] parameters) {
    return new Predictor(
        hidden, IntStream.range(0, parameters.length).mapToObj(i -> parameters[i]).toList());
  }

  public static Architecture architectureOf(List<Integer> hidden) {
    return new Architecture(JobKind.INPUTS, hidden, RunForecast.OUTPUTS);
  }

  public float[] flat() {
    float[] flat = new float[parameters.size()];
    for (int i = 0; i < flat.length; i++) {
      flat[i] = parameters.get(i);
    }
    return flat;
  }

  /** Threads may share it. */
  public Network newNetwork() {
    var network = new Network(architectureOf(hidden), null);
    network.load(flat());
    return network;
  }
}
