package slotwise.agent.network;

import slotwise.env.observe.Observations;

/** The kernels as plain loops, for a JVM without the vector module. */
final class PlainKernels implements Kernels {

  @Override
  public DenseLayer newLayer(Architecture architecture, int layer) {
    return new PlainLayer(architecture, layer);
  }

  @Override
  public int cornerTile() {
    return 1;
  }

  @Override
  public void gather(CornerTable layer, Observations images, float[] out, int from, int to) {
    float[] table = layer.table;
    for (int image = from; image < to; image++) {
      int row = image * layer.units;
      System.arraycopy(table, table.length - layer.stride, out, row, layer.units);
      for (int i = images.firstCorner()[image]; i < images.firstCorner()[image + 1]; i++) {
        addScaled(
            table, images.cells()[i] * layer.stride, images.weights()[i], out, row, layer.units);
      }
      for (int unit = row; unit < row + layer.units; unit++) {
        out[unit] = Math.max(out[unit], 0);
      }
    }
  }

  @Override
  public void scatter(CornerTable layer, Observations images, float[] deltas, int from, int to) {
    float[] table = layer.table;
    for (int image = from; image < to; image++) {
      int row = (image - from) * layer.units;
      addScaled(deltas, row, 1, table, table.length - layer.stride, layer.units);
      for (int i = images.firstCorner()[image]; i < images.firstCorner()[image + 1]; i++) {
        addScaled(
            deltas, row, images.weights()[i], table, images.cells()[i] * layer.stride, layer.units);
      }
    }
  }

  @Override
  public void addWithin(float[] table, int source, int target, int length) {
    addScaled(table, source, 1, table, target, length);
  }

  private static void addScaled(
      float[] source, int from, float scale, float[] target, int to, int length) {
    for (int i = 0; i < length; i++) {
      target[to + i] = Math.fma(source[from + i], scale, target[to + i]);
    }
  }
}
