package slotwise.agent.network;

import slotwise.env.observe.Observations;

/** The kernels as plain loops, for a JVM without the vector module. */
final class PlainKernels implements Kernels {
  private static final int TILE = 4;

  @Override
  public int denseTile() {
    return TILE;
  }

  @Override
  public int cornerTile() {
    return 1;
  }

  @Override
  public void dense(
      float[] tiles,
      float[] in,
      int inputs,
      float[] out,
      int outputs,
      int from,
      int to,
      boolean relu) {
    float floor = relu ? 0 : Float.NEGATIVE_INFINITY;
    // Tiles go right to left, so that what the last one spills into the next row is overwritten.
    for (int unit = (outputs - 1) / TILE * TILE; unit >= 0; unit -= TILE) {
      for (int row = from; row < to; row += 2) {
        twoRows(tiles, unit, in, inputs, out, outputs, row, Math.min(row + 1, to - 1), floor);
      }
    }
  }

  /** Eight independent sums keep the processor's multipliers busy. */
  private static void twoRows(
      float[] tiles,
      int unit,
      float[] in,
      int inputs,
      float[] out,
      int outputs,
      int rowA,
      int rowB,
      float floor) {
    int at = unit * (inputs + 1);
    float a0 = tiles[at];
    float a1 = tiles[at + 1];
    float a2 = tiles[at + 2];
    float a3 = tiles[at + 3];
    float b0 = a0;
    float b1 = a1;
    float b2 = a2;
    float b3 = a3;
    for (int input = 0; input < inputs; input++) {
      int weights = at + TILE + input * TILE;
      float x = in[rowA * inputs + input];
      float y = in[rowB * inputs + input];
      a0 = Math.fma(tiles[weights], x, a0);
      b0 = Math.fma(tiles[weights], y, b0);
      a1 = Math.fma(tiles[weights + 1], x, a1);
      b1 = Math.fma(tiles[weights + 1], y, b1);
      a2 = Math.fma(tiles[weights + 2], x, a2);
      b2 = Math.fma(tiles[weights + 2], y, b2);
      a3 = Math.fma(tiles[weights + 3], x, a3);
      b3 = Math.fma(tiles[weights + 3], y, b3);
    }
    store(out, rowA * outputs + unit, floor, a0, a1, a2, a3);
    store(out, rowB * outputs + unit, floor, b0, b1, b2, b3);
  }

  private static void store(float[] out, int at, float floor, float a, float b, float c, float d) {
    out[at] = Math.max(a, floor);
    out[at + 1] = Math.max(b, floor);
    out[at + 2] = Math.max(c, floor);
    out[at + 3] = Math.max(d, floor);
  }

  @Override
  public void gather(
      float[] table, int stride, Observations images, float[] out, int outputs, int from, int to) {
    for (int image = from; image < to; image++) {
      int row = image * outputs;
      System.arraycopy(table, table.length - stride, out, row, outputs);
      for (int i = images.firstCorner()[image]; i < images.firstCorner()[image + 1]; i++) {
        addScaled(table, images.cells()[i] * stride, images.weights()[i], out, row, outputs);
      }
      for (int unit = row; unit < row + outputs; unit++) {
        out[unit] = Math.max(out[unit], 0);
      }
    }
  }

  @Override
  public void scatter(
      float[] table,
      int stride,
      Observations images,
      float[] deltas,
      int outputs,
      int from,
      int to) {
    for (int image = from; image < to; image++) {
      int row = (image - from) * outputs;
      addScaled(deltas, row, 1, table, table.length - stride, outputs);
      for (int i = images.firstCorner()[image]; i < images.firstCorner()[image + 1]; i++) {
        addScaled(deltas, row, images.weights()[i], table, images.cells()[i] * stride, outputs);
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
