package slotwise.train.learner;

import slotwise.agent.network.Architecture;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.train.TrainingConfig;

/** A network's first parameters. They are drawn in Java, so that every backend starts alike. */
public final class InitialWeights {
  private InitialWeights() {}

  public static float[] draw(
      Architecture architecture, TrainingConfig.Initialisation scheme, long seed) {
    // The algorithm of this class's nextGaussian is specified, unlike the newer generators'.
    var random = new java.util.Random(Seeds.stream(seed, Purpose.WEIGHTS, 0, 0).nextLong());
    float[] parameters = new float[architecture.parameters()];
    for (int layer = 0; layer < architecture.layers(); layer++) {
      boolean small =
          scheme == TrainingConfig.Initialisation.PAPER || layer == architecture.layers() - 1;
      double deviation = small ? 0.01 : Math.sqrt(2.0 / architecture.inputsOf(layer));
      for (int i = architecture.weightOffset(layer); i < architecture.biasOffset(layer); i++) {
        parameters[i] = (float) (deviation * random.nextGaussian());
      }
    }
    return parameters;
  }
}
