package slotwise.train.learner;

import org.deeplearning4j.nn.conf.NeuralNetConfiguration;
import org.deeplearning4j.nn.conf.layers.DenseLayer;
import org.deeplearning4j.nn.conf.layers.FeedForwardLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.weights.WeightInit;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.learning.config.IUpdater;
import slotwise.agent.network.Architecture;

/** Builds the DL4J network of an {@link Architecture}. */
public final class Dl4jNetworks {
  private Dl4jNetworks() {}

  /** A last layer that has no activation and no loss. */
  public static FeedForwardLayer.Builder<?> rawScores() {
    return new DenseLayer.Builder().activation(Activation.IDENTITY);
  }

  /** Its updater sees the gradient unscaled. DL4J's order of parameters is the architecture's. */
  public static MultiLayerNetwork build(
      Architecture architecture,
      IUpdater updater,
      float[] parameters,
      FeedForwardLayer.Builder<?> last) {
    Nd4jRuntime.start(/* cuda= */ false);
    var layers =
        new NeuralNetConfiguration.Builder()
            .updater(updater)
            .weightInit(WeightInit.ZERO)
            .miniBatch(false)
            .list();
    for (int layer = 0; layer < architecture.layers(); layer++) {
      FeedForwardLayer.Builder<?> builder =
          layer < architecture.layers() - 1
              ? new DenseLayer.Builder().activation(Activation.RELU)
              : last;
      layers.layer(
          builder.nIn(architecture.inputsOf(layer)).nOut(architecture.outputsOf(layer)).build());
    }
    var network = new MultiLayerNetwork(layers.build());
    network.init();
    network.initGradientsView();
    HostMemory.write(network.params(), memory -> memory.put(parameters));
    return network;
  }
}
