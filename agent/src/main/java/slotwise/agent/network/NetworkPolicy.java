package slotwise.agent.network;

import java.util.HashMap;
import java.util.Map;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

/** Acts on one state at a time with a trained network. */
public final class NetworkPolicy<S> implements Policy<S> {
  private final Network network;
  private final Observer<S> observer;
  private final Selection selection;
  private final Observations observation = new Observations();
  private final Activations activations;
  private float[] probabilities = new float[0];

  public NetworkPolicy(Network network, Observer<S> observer, Selection selection) {
    this.network = network;
    this.observer = observer;
    this.selection = selection;
    activations = new Activations(network.architecture());
  }

  @Override
  public int choose(S state, RandomGenerator random) {
    observation.clear();
    if (!observer.observe(state, observation)) {
      return Environment.MOVE_ON;
    }
    network.forward(observation, 0, activations);
    int[] actions = observation.actions();
    if (probabilities.length < actions.length) {
      probabilities = new float[actions.length];
    }
    return actions[
        selection.pick(
            activations.scores(), actions, 0, observation.scores(), probabilities, random)];
  }

  /** The softmax of the last decision's scores, by action. It is empty if there was no choice. */
  public Map<Integer, Double> lastProbabilities() {
    int[] actions = observation.actions();
    float[] softmax = new float[observation.scores()];
    Softmax.probabilities(activations.scores(), actions, 0, softmax.length, softmax);
    Map<Integer, Double> byAction = new HashMap<>();
    for (int i = 0; i < softmax.length; i++) {
      if (actions[i] != Observations.MASKED) {
        byAction.merge(actions[i], (double) softmax[i], Double::sum);
      }
    }
    return byAction;
  }
}
