package slotwise.agent.network;

import java.util.Arrays;
import java.util.stream.IntStream;
import slotwise.env.observe.Observations;

/** Each layer's outputs for a batch, row by row. One thread's scratch space. */
public final class Activations {
  private final int[] widths;
  private final float[][] layers;
  private int capacity;

  public Activations(Architecture architecture) {
    widths = IntStream.range(0, architecture.layers()).map(architecture::outputsOf).toArray();
    layers = new float[widths.length][0];
  }

  /** The backing array, which is replaced when the batch grows. */
  public float[] of(int layer) {
    return layers[layer];
  }

  public float[] scores() {
    return layers[layers.length - 1];
  }

  void makeRoom(int rows) {
    if (rows > capacity) {
      capacity = Observations.grown(rows);
      for (int layer = 0; layer < layers.length; layer++) {
        layers[layer] =
            Arrays.copyOf(
                layers[layer], Math.multiplyExact(capacity, widths[layer]) + Kernels.SLACK);
      }
    }
  }
}
