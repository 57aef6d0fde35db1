package slotwise.agent.network;

import static slotwise.agent.network.VectorKernels.LANES;
import static slotwise.agent.network.VectorKernels.SPECIES;

import jdk.incubator.vector.FloatVector;

/** A dense layer on the Vector API, in tiles of two vectors of units. */
final class VectorLayer extends DenseLayer {
  private static final int TILE = 2 * LANES;

  private final float[] tiles; // [tile][term][unit]

  VectorLayer(Architecture architecture, int layer) {
    super(architecture, layer);
    tiles = new float[(outputs + TILE - 1) / TILE * TILE * (inputs + 1)];
  }

  @Override
  void set(int term, int unit, float parameter) {
    tiles[(unit - unit % TILE) * (inputs + 1) + term * TILE + unit % TILE] = parameter;
  }

  @Override
  void forward(float[] in, float[] out, int from, int to) {
    if (to - from == 1) {
      for (int unit = 0; unit < outputs; unit += 2 * TILE) {
        oneRow(unit, unit + TILE < outputs ? unit + TILE : unit, in, out, from);
      }
      return;
    }
    // Tiles go right to left, so that what the last one spills into the next row is overwritten.
    for (int unit = (outputs - 1) / TILE * TILE; unit >= 0; unit -= TILE) {
      for (int row = from; row < to; row += 4) {
        fourRows(unit, in, out, row, to - 1);
      }
    }
  }

  /** Two tiles at once, which may be the same, give a single row enough chains to wait on. */
  private void oneRow(int unitA, int unitB, float[] in, float[] out, int row) {
    int atA = unitA * (inputs + 1);
    int atB = unitB * (inputs + 1);
    FloatVector a0 = weights(atA);
    FloatVector a1 = weights(atA + LANES);
    FloatVector b0 = weights(atB);
    FloatVector b1 = weights(atB + LANES);
    for (int input = 0; input < inputs; input++) {
      int term = (input + 1) * TILE;
      FloatVector x = FloatVector.broadcast(SPECIES, in[row * inputs + input]);
      a0 = weights(atA + term).fma(x, a0);
      a1 = weights(atA + term + LANES).fma(x, a1);
      b0 = weights(atB + term).fma(x, b0);
      b1 = weights(atB + term + LANES).fma(x, b1);
    }
    FloatVector least = FloatVector.broadcast(SPECIES, floor);
    a0.max(least).intoArray(out, row * outputs + unitA);
    a1.max(least).intoArray(out, row * outputs + unitA + LANES);
    b0.max(least).intoArray(out, row * outputs + unitB);
    b1.max(least).intoArray(out, row * outputs + unitB + LANES);
  }

  /** Past the last row, that row is done again: it costs no more than waiting on fewer chains. */
  private void fourRows(int unit, float[] in, float[] out, int rowA, int lastRow) {
    int rowB = Math.min(rowA + 1, lastRow);
    int rowC = Math.min(rowA + 2, lastRow);
    int rowD = Math.min(rowA + 3, lastRow);
    int at = unit * (inputs + 1);
    FloatVector a0 = weights(at);
    FloatVector a1 = weights(at + LANES);
    FloatVector b0 = a0;
    FloatVector b1 = a1;
    FloatVector c0 = a0;
    FloatVector c1 = a1;
    FloatVector d0 = a0;
    FloatVector d1 = a1;
    for (int input = 0; input < inputs; input++) {
      FloatVector w0 = weights(at + (input + 1) * TILE);
      FloatVector w1 = weights(at + (input + 1) * TILE + LANES);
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

  private FloatVector weights(int offset) {
    return FloatVector.fromArray(SPECIES, tiles, offset);
  }
}
