package slotwise.agent.network;

import slotwise.env.observe.Observations;

/**
 * The inner loops of inference. Each output is one chain of fused multiply-adds in a fixed order,
 * so the vector and plain versions give the same bits.
 *
 * <p>Kernels work on whole tiles of units. They may read or write up to {@link #SLACK} floats past
 * the last row of an activation array.
 */
interface Kernels {
  int SLACK = 64;

  /** Vector instructions if the JVM has {@code --add-modules jdk.incubator.vector}. */
  Kernels BEST = best();

  DenseLayer newLayer(Architecture architecture, int layer);

  /** The stride of a corner table is a multiple of this. */
  int cornerTile();

  /** For images [from, to), sums the table's rows at their corners and applies ReLU. */
  void gather(CornerTable layer, Observations images, float[] out, int from, int to);

  /**
   * The reverse of gather: adds each image's row of deltas to its corners' rows and the last row.
   */
  void scatter(CornerTable layer, Observations images, float[] deltas, int from, int to);

  /** Adds one stretch of a table to another. The length is a multiple of the corner tile. */
  void addWithin(float[] table, int source, int target, int length);

  private static Kernels best() {
    if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
      return new PlainKernels();
    }
    try {
      return Class.forName("slotwise.agent.network.VectorKernels")
          .asSubclass(Kernels.class)
          .getDeclaredConstructor()
          .newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The vector kernels are missing from this build", e);
    }
  }
}
