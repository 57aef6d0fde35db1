package slotwise.train.learner;

import slotwise.agent.network.Architecture;
import slotwise.env.Seeds;

/** How a network's first weights are drawn. Biases start at zero. */
public enum Initialisation {
  /** Normal with deviation 0.01, as in the DeepRM paper's code. */
  PAPER,
  /** Scaled to each layer's inputs, with a small last layer so that the first policy is even. */
  HE;

  /** The parameters are drawn in Java, so that every backend starts alike. */
  public float[] draw(Architecture architecture, long seed) {
    // The algorithm of this class's nextGaussian is specified, unlike the newer generators'.
    var random = new java.util.Random(Seeds.stream(seed, Seeds.Purpose.WEIGHTS, 0, 0).nextLong());
    float[] parameters = new float[architecture.parameters()];
    for (int layer = 0; layer < architecture.layers(); layer++) {
      boolean small = this == PAPER || layer == architecture.layers() - 1;
      double deviation = small ? 0.01 : Math.sqrt(2.0 / architecture.inputsOf(layer));
      for (int i = architecture.weightOffset(layer); i < architecture.biasOffset(layer); i++) {
        parameters[i] = (float) (deviation * random.nextGaussian());
      }
    }
    return parameters;
  }
}
