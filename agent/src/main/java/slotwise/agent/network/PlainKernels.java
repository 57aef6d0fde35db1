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
      for (int row = from; row < to; row++) {
        int at = unit * (inputs + 1);
        float a = tiles[at];
        float b = tiles[at + 1];
        float c = tiles[at + 2];
        float d = tiles[at + 3];
        for (int input = row * inputs; input < (row + 1) * inputs; input++) {
          at += TILE;
          a = Math.fma(tiles[at], in[input], a);
          b = Math.fma(tiles[at + 1], in[input], b);
          c = Math.fma(tiles[at + 2], in[input], c);
          d = Math.fma(tiles[at + 3], in[input], d);
        }
        int target = row * outputs + unit;
        out[target] = Math.max(a, floor);
        out[target + 1] = Math.max(b, floor);
        out[target + 2] = Math.max(c, floor);
        out[target + 3] = Math.max(d, floor);
      }
    }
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
