package slotwise.train.engine;

import java.util.Collections;
import org.jspecify.annotations.Nullable;
import slotwise.agent.network.Activations;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.CornerTable;
import slotwise.agent.network.Network;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Observations;
import slotwise.train.learner.Learner;

/**
 * Keeps the forward pass's activations and hands them to ND4J for the backward pass. The first
 * layer of an image network never meets ND4J's matrices: it works from corners both ways.
 */
final class CpuEngine implements Engine {
  private final Network network;
  private final Activations activations;
  private final DenseStack dense;
  private final @Nullable CornerTable imageGradient;
  private final float[] imageDeltas;

  CpuEngine(Network network, Learner learner, @Nullable ImageGrid grid) {
    this.network = network;
    Architecture architecture = network.architecture();
    activations = new Activations(architecture);
    dense = new DenseStack(learner, grid == null ? 0 : 1, chunkRows(architecture));
    imageGradient = grid == null ? null : new CornerTable(grid, architecture.outputsOf(0));
    imageDeltas = imageGradient == null ? new float[0] : imageGradient.newDeltas(dense.maxRows());
  }

  /** Enough rows to hide the cost of a call to ND4J, and no more than the cache holds well. */
  private static int chunkRows(Architecture architecture) {
    return Collections.max(architecture.hidden()) > 128 ? 1024 : 4096;
  }

  @Override
  public void forward(Observations batch, int fromRow) {
    network.forward(batch, fromRow, activations);
  }

  @Override
  public float[] scores() {
    return activations.scores();
  }

  @Override
  public void backward(Observations batch, float[] scoreGradients) {
    int layers = network.architecture().layers();
    for (int from = 0; from < batch.rows(); from += dense.maxRows()) {
      int to = Math.min(batch.rows(), from + dense.maxRows());
      for (int layer = imageGradient == null ? 0 : 1; layer < layers; layer++) {
        dense
            .input(layer)
            .write(layer == 0 ? batch.features() : activations.of(layer - 1), from, to);
      }
      dense.delta(layers - 1).write(scoreGradients, from, to);
      dense.backward(to - from);
      if (imageGradient != null) {
        dense.delta(0).read(imageDeltas, 0, to - from);
        imageGradient.addGradient(batch, imageDeltas, from, to);
      }
    }
  }

  @Override
  public void drainGradient(float[] gradient) {
    dense.drainGradient(gradient);
    if (imageGradient != null) {
      imageGradient.drainGradient(gradient);
    }
  }
}
