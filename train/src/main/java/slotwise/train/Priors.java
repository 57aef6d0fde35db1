package slotwise.train;

import java.util.Arrays;
import slotwise.agent.network.Architecture;
import slotwise.train.learner.Learner;

/** Starts a network from its layout's linear rule, so that training begins with a sound policy. */
final class Priors {
  /** Keeps the rule's score on the straight part of the ReLU. */
  private static final float LIFT = 16;

  /** The weight that passes the rule on, in perturbations: so many that none turns its sign. */
  private static final double GAIN = 25;

  private Priors() {}

  /** Makes the first unit of each layer carry the rule. The other units stay as they were drawn. */
  static float[] planted(float[] rule, Learner learner, double perturbation) {
    Architecture architecture = learner.architecture();
    float[] parameters = learner.parameters().clone();
    System.arraycopy(rule, 0, parameters, architecture.weightOffset(0), rule.length);
    parameters[architecture.biasOffset(0)] = LIFT;
    for (int layer = 1; layer < architecture.layers(); layer++) {
      int first = architecture.weightOffset(layer);
      if (layer < architecture.layers() - 1) {
        Arrays.fill(parameters, first, first + architecture.inputsOf(layer), 0f);
      }
      parameters[first] = (float) Math.max(1, GAIN * perturbation);
    }
    return parameters;
  }
}
