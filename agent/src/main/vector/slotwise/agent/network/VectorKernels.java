package slotwise.agent.network;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import slotwise.env.observe.Observations;

/**
 * The kernels on the Vector API. Accumulators are spelled out as locals, because the JIT keeps
 * vectors in registers only then.
 */
final class VectorKernels implements Kernels {
  private static final VectorSpecies<Float> SPECIES =
      FloatVector.SPECIES_PREFERRED.length() > 16
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;
  private static final int LANES = SPECIES.length();
  private static final int DENSE_TILE = 2 * LANES;
  private static final int CORNER_TILE = 3 * LANES;

  @Override
  public int denseTile() {
    return DENSE_TILE;
  }

  @Override
  public int cornerTile() {
    return CORNER_TILE;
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
    for (int unit = (outputs - 1) / DENSE_TILE * DENSE_TILE; unit >= 0; unit -= DENSE_TILE) {
      for (int row = from; row < to; row += 4) {
        fourRows(tiles, unit, in, inputs, out, outputs, row, to - 1, floor);
      }
    }
  }

  /** Past the last row, that row is done again: it costs no more than waiting on fewer chains. */
  private static void fourRows(
      float[] tiles,
      int unit,
      float[] in,
      int inputs,
      float[] out,
      int outputs,
      int rowA,
      int lastRow,
      float floor) {
    int rowB = Math.min(rowA + 1, lastRow);
    int rowC = Math.min(rowA + 2, lastRow);
    int rowD = Math.min(rowA + 3, lastRow);
    int at = unit * (inputs + 1);
    FloatVector a0 = load(tiles, at);
    FloatVector a1 = load(tiles, at + LANES);
    FloatVector b0 = a0;
    FloatVector b1 = a1;
    FloatVector c0 = a0;
    FloatVector c1 = a1;
    FloatVector d0 = a0;
    FloatVector d1 = a1;
    for (int input = 0; input < inputs; input++) {
      FloatVector w0 = load(tiles, at + (input + 1) * DENSE_TILE);
      FloatVector w1 = load(tiles, at + (input + 1) * DENSE_TILE + LANES);
      FloatVector x = FloatVector.broadcast(SPECIES, in[rowA * inputs + input]);
      a0 = w0.fma(x, a0);
      a1 = w1.fma(x, a1);
      x = FloatVector.broadcast(SPECIES, in[rowB * inputs + input]);
      b0 = w0.fma(x, b0);
      b1 = w1.fma(x, b1);
      x = FloatVector.broadcast(SPECIES, in[rowC * inputs + input]);
      c0 = w0.fma(x, c0);
      c1 = w1.fma(x, c1);
      x = FloatVector.broadcast(SPECIES, in[rowD * inputs + input]);
      d0 = w0.fma(x, d0);
      d1 = w1.fma(x, d1);
    }
    FloatVector least = FloatVector.broadcast(SPECIES, floor);
    a0.max(least).intoArray(out, rowA * outputs + unit);
    a1.max(least).intoArray(out, rowA * outputs + unit + LANES);
    b0.max(least).intoArray(out, rowB * outputs + unit);
    b1.max(least).intoArray(out, rowB * outputs + unit + LANES);
    c0.max(least).intoArray(out, rowC * outputs + unit);
    c1.max(least).intoArray(out, rowC * outputs + unit + LANES);
    d0.max(least).intoArray(out, rowD * outputs + unit);
    d1.max(least).intoArray(out, rowD * outputs + unit + LANES);
  }

  @Override
  public void gather(
      float[] table, int stride, Observations images, float[] out, int outputs, int from, int to) {
    for (int image = from; image < to; image++) {
      for (int unit = 0; unit < stride; unit += CORNER_TILE) {
        gatherTile(table, stride, unit, images, image, out, image * outputs + unit);
      }
    }
  }

  private static void gatherTile(
      float[] table,
      int stride,
      int unit,
      Observations images,
      int image,
      float[] out,
      int target) {
    int[] cells = images.cells();
    float[] weights = images.weights();
    int biases = table.length - stride + unit;
    FloatVector a = load(table, biases);
    FloatVector b = load(table, biases + LANES);
    FloatVector c = load(table, biases + 2 * LANES);
    int end = images.firstCorner()[image + 1];
    for (int i = images.firstCorner()[image]; i < end; i++) {
      int at = cells[i] * stride + unit;
      FloatVector weight = FloatVector.broadcast(SPECIES, weights[i]);
      a = load(table, at).fma(weight, a);
      b = load(table, at + LANES).fma(weight, b);
      c = load(table, at + 2 * LANES).fma(weight, c);
    }
    FloatVector zero = FloatVector.zero(SPECIES);
    a.max(zero).intoArray(out, target);
    b.max(zero).intoArray(out, target + LANES);
    c.max(zero).intoArray(out, target + 2 * LANES);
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
      for (int unit = 0; unit < stride; unit += CORNER_TILE) {
        scatterTile(table, stride, unit, images, image, deltas, (image - from) * outputs + unit);
      }
    }
  }

  private static void scatterTile(
      float[] table,
      int stride,
      int unit,
      Observations images,
      int image,
      float[] deltas,
      int source) {
    int[] cells = images.cells();
    float[] weights = images.weights();
    FloatVector a = load(deltas, source);
    FloatVector b = load(deltas, source + LANES);
    FloatVector c = load(deltas, source + 2 * LANES);
    int biases = table.length - stride + unit;
    a.add(load(table, biases)).intoArray(table, biases);
    b.add(load(table, biases + LANES)).intoArray(table, biases + LANES);
    c.add(load(table, biases + 2 * LANES)).intoArray(table, biases + 2 * LANES);
    int end = images.firstCorner()[image + 1];
    for (int i = images.firstCorner()[image]; i < end; i++) {
      int at = cells[i] * stride + unit;
      FloatVector weight = FloatVector.broadcast(SPECIES, weights[i]);
      a.fma(weight, load(table, at)).intoArray(table, at);
      b.fma(weight, load(table, at + LANES)).intoArray(table, at + LANES);
      c.fma(weight, load(table, at + 2 * LANES)).intoArray(table, at + 2 * LANES);
    }
  }

  @Override
  public void addWithin(float[] table, int source, int target, int length) {
    for (int i = 0; i < length; i += LANES) {
      load(table, source + i).add(load(table, target + i)).intoArray(table, target + i);
    }
  }

  private static FloatVector load(float[] array, int offset) {
    return FloatVector.fromArray(SPECIES, array, offset);
  }
}
