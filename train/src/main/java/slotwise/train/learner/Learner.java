package slotwise.train.learner;

import java.util.ArrayList;
import java.util.List;
import org.deeplearning4j.nn.gradient.DefaultGradient;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.deeplearning4j.nn.updater.MultiLayerUpdater;
import org.deeplearning4j.nn.updater.UpdaterBlock;
import org.deeplearning4j.nn.workspace.LayerWorkspaceMgr;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.learning.config.IUpdater;
import org.nd4j.linalg.learning.config.RmsProp;
import slotwise.agent.network.Architecture;

/** The DL4J network that owns the parameters and the updater, on whichever backend ND4J runs. */
public final class Learner {
  private final Architecture architecture;
  private final MultiLayerNetwork network;
  private final MultiLayerUpdater updater;
  private final List<INDArray> weights = new ArrayList<>();
  private final List<INDArray> biases = new ArrayList<>();
  private final float[] parameters;

  /** Takes ownership of the first parameters. */
  public Learner(Architecture architecture, float[] parameters, Optimiser optimiser) {
    this.architecture = architecture;
    this.parameters = parameters;
    IUpdater rule =
        switch (optimiser) {
          case ADAM -> new Adam();
          case RMSPROP -> RmsProp.builder().rmsDecay(0.9).epsilon(1e-9).build();
        };
    network = Dl4jNetworks.build(architecture, rule, parameters, Dl4jNetworks.rawScores());
    updater = (MultiLayerUpdater) network.getUpdater();
    for (int layer = 0; layer < architecture.layers(); layer++) {
      weights.add(network.getLayer(layer).getParam("W"));
      biases.add(
          network.getLayer(layer).getParam("b").reshape('f', architecture.outputsOf(layer), 1));
    }
  }

  public Architecture architecture() {
    return architecture;
  }

  /** A live view of a layer's weights, inputs by units. Threads may read it between updates. */
  public INDArray weights(int layer) {
    return weights.get(layer);
  }

  /** A live view of a layer's biases, as a column. */
  public INDArray biases(int layer) {
    return biases.get(layer);
  }

  /** The current parameters. The array is overwritten by the next update. */
  public float[] parameters() {
    return parameters;
  }

  public float[] updaterState() {
    float[] state = new float[(int) updater.getStateViewArray().length()];
    HostMemory.read(updater.getStateViewArray()).get(state);
    return state;
  }

  public void restore(float[] savedParameters, float[] updaterState) {
    System.arraycopy(savedParameters, 0, parameters, 0, parameters.length);
    HostMemory.write(network.params(), memory -> memory.put(parameters));
    HostMemory.write(updater.getStateViewArray(), memory -> memory.put(updaterState));
  }

  /**
   * Takes one step down the mean gradient, and returns that gradient's norm.
   *
   * @param summedGradient the gradient summed over {@code steps} steps
   * @throws DivergedException if the gradient is not finite, before it reaches the parameters
   */
  public double update(float[] summedGradient, long steps, int iteration, double learningRate) {
    INDArray gradient = network.getFlattenedGradients();
    HostMemory.write(gradient, memory -> memory.put(summedGradient));
    gradient.muli(1f / Math.max(1, steps));
    double norm = gradient.norm2Number().doubleValue();
    if (!Double.isFinite(norm)) {
      throw new DivergedException();
    }
    for (UpdaterBlock block : updater.getUpdaterBlocks()) {
      block.getGradientUpdater().getConfig().setLrAndSchedule(learningRate, null);
    }
    updater.update(
        network, new DefaultGradient(gradient), iteration, 0, 1, LayerWorkspaceMgr.noWorkspaces());
    network.params().subi(gradient.reshape(network.params().shape()));
    HostMemory.read(network.params()).get(parameters);
    return norm;
  }
}
