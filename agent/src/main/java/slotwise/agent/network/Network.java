package slotwise.agent.network;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Observations;

/** Inference in Java alone. Threads may share a network, except while it is being loaded. */
public final class Network {
  private final Architecture architecture;
  private final @Nullable CornerTable imageLayer;
  private final DenseLayer[] denseLayers;

  /** The grid is the shape of the input image, or null if inputs are feature rows. */
  public Network(Architecture architecture, @Nullable ImageGrid grid) {
    this(Kernels.BEST, architecture, grid);
  }

  Network(Kernels kernels, Architecture architecture, @Nullable ImageGrid grid) {
    this.architecture = architecture;
    imageLayer = grid == null ? null : new CornerTable(kernels, grid, architecture.outputsOf(0));
    denseLayers =
        IntStream.range(grid == null ? 0 : 1, architecture.layers())
            .mapToObj(layer -> kernels.newLayer(architecture, layer))
            .toArray(DenseLayer[]::new);
  }

  /** Whether inference uses the processor's vector instructions. */
  public static boolean isVectorised() {
    return !(Kernels.BEST instanceof PlainKernels);
  }

  public Architecture architecture() {
    return architecture;
  }

  public void load(float[] parameters) {
    if (imageLayer != null) {
      imageLayer.load(parameters);
    }
    for (DenseLayer layer : denseLayers) {
      layer.load(parameters);
    }
  }

  /** Computes the rows from {@code fromRow} on, and leaves earlier rows' activations alone. */
  public void forward(Observations batch, int fromRow, Activations activations) {
    activations.makeRoom(batch.rows());
    int layer = 0;
    float[] in = batch.features();
    if (imageLayer != null) {
      in = activations.of(layer++);
      imageLayer.forward(batch, in, fromRow, batch.rows());
    }
    for (DenseLayer dense : denseLayers) {
      float[] out = activations.of(layer++);
      dense.forward(in, out, fromRow, batch.rows());
      in = out;
    }
  }
}
