package slotwise.train.learner;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import slotwise.agent.network.Architecture;
import slotwise.env.observe.ExtendedLayout;
import slotwise.env.observe.ExtraInputs;

/**
 * A rule's weights, one for each input, which the first unit of every layer carries to the score
 * unchanged. The score is then a linear term plus what the other units add, and that starts at 0.
 */
public final class LinearTerm {
  /** Keeps the term on the straight part of the ReLU. */
  private static final float LIFT = 256;

  private final float[] rule;

  public LinearTerm(float[] rule) {
    this.rule = rule.clone();
  }

  /** The rule for a network that has these inputs too. */
  public LinearTerm with(List<? extends ExtraInputs<?>> extras) {
    return new LinearTerm(ExtendedLayout.extendedRule(rule, extras));
  }

  /** Newly drawn parameters, changed so that the network acts exactly as the rule does. */
  public float[] planted(Architecture architecture, float[] drawn) {
    float[] parameters = drawn.clone();
    carriers(architecture).stream().forEach(at -> parameters[at] = 0);
    Arrays.fill(
        parameters, architecture.weightOffset(architecture.layers() - 1), parameters.length, 0f);
    System.arraycopy(rule, 0, parameters, 0, rule.length);
    parameters[architecture.biasOffset(0)] = LIFT;
    for (int layer = 1; layer < architecture.layers(); layer++) {
      parameters[architecture.weightOffset(layer)] = 1;
    }
    parameters[parameters.length - 1] = -LIFT;
    return parameters;
  }

  /** The parameters that only carry the term, and that training must leave as they are. */
  public static BitSet carriers(Architecture architecture) {
    var fixed = new BitSet();
    for (int layer = 0; layer < architecture.layers(); layer++) {
      fixed.set(architecture.biasOffset(layer));
      int first = architecture.weightOffset(layer);
      int inputs = architecture.inputsOf(layer);
      for (int unit = 0; layer > 0 && unit < architecture.outputsOf(layer); unit++) {
        fixed.set(first + unit * inputs);
      }
      if (layer > 0 && layer < architecture.layers() - 1) {
        fixed.set(first, first + inputs);
      }
    }
    return fixed;
  }
}
