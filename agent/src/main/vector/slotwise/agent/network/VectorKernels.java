package slotwise.agent.network;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;
import slotwise.env.observe.Observations;

/**
 * The kernels on the Vector API. Accumulators are spelled out as locals, because the JIT keeps
 * vectors in registers only then.
 */
final class VectorKernels implements Kernels {
  static final VectorSpecies<Float> SPECIES =
      FloatVector.SPECIES_PREFERRED.length() > 16
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;
  static final int LANES = SPECIES.length();

  private static final int CORNER_TILE = 3 * LANES;

  @Override
  public DenseLayer newLayer(Architecture architecture, int layer) {
    return new VectorLayer(architecture, layer);
  }

  @Override
  public int cornerTile() {
    return CORNER_TILE;
  }

  @Override
  public void gather(CornerTable layer, Observations images, float[] out, int from, int to) {
    for (int image = from; image < to; image++) {
      for (int unit = 0; unit < layer.stride; unit += CORNER_TILE) {
        gatherTile(layer, unit, images, image, out, image * layer.units + unit);
      }
    }
  }

  private static void gatherTile(
      CornerTable layer, int unit, Observations images, int image, float[] out, int target) {
    float[] table = layer.table;
    int stride = layer.stride;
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
  public void scatter(CornerTable layer, Observations images, float[] deltas, int from, int to) {
    for (int image = from; image < to; image++) {
      for (int unit = 0; unit < layer.stride; unit += CORNER_TILE) {
        scatterTile(layer, unit, images, image, deltas, (image - from) * layer.units + unit);
      }
    }
  }

  private static void scatterTile(
      CornerTable layer, int unit, Observations images, int image, float[] deltas, int source) {
    float[] table = layer.table;
    int stride = layer.stride;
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
