package slotwise.agent.network;

import java.util.Arrays;

/**
 * A dense layer in loops that the JIT turns into vector instructions. It does so only where all
 * arrays have the same index, hence an array for each input's weights and one for the sums.
 */
final class PlainLayer extends DenseLayer {
  private static final int FUSED = 4;

  private final float[][] terms; // [term][unit]
  private final float[] firstUnit; // [term]

  PlainLayer(Architecture architecture, int layer) {
    super(architecture, layer);
    terms = new float[inputs + 1][outputs];
    firstUnit = new float[inputs + 1];
  }

  @Override
  void set(int term, int unit, float parameter) {
    terms[term][unit] = parameter;
    firstUnit[term] = terms[term][0];
  }

  @Override
  void forward(float[] in, float[] out, int from, int to) {
    if (outputs == 1) {
      for (int row = from; row < to; row++) {
        out[row] = Math.max(onlyUnit(in, row * inputs), floor);
      }
    } else if (from < to) {
      forwardUnits(in, out, from, to);
    }
  }

  private float onlyUnit(float[] in, int at) {
    float sum = firstUnit[0];
    for (int input = 0; input < inputs; input++) {
      sum = Math.fma(firstUnit[input + 1], in[at + input], sum);
    }
    return sum;
  }

  private void forwardUnits(float[] in, float[] out, int from, int to) {
    int[] nonzero = new int[inputs + FUSED];
    float[] sums = new float[outputs];
    // A decision's rows begin alike, so that part of their sums is done once.
    int shared = sharedInputs(in, from, to);
    float[] begun = terms[0].clone();
    add(in, from * inputs, 0, shared, nonzero, begun);
    for (int row = from; row < to; row++) {
      System.arraycopy(begun, 0, sums, 0, outputs);
      add(in, row * inputs, shared, inputs, nonzero, sums);
      for (int unit = 0; unit < sums.length; unit++) {
        sums[unit] = Math.max(sums[unit], floor);
      }
      System.arraycopy(sums, 0, out, row * outputs, outputs);
    }
  }

  private int sharedInputs(float[] in, int from, int to) {
    int shared = inputs;
    int first = from * inputs;
    for (int at = first + inputs; at < to * inputs && shared > 0; at += inputs) {
      int mismatch = Arrays.mismatch(in, first, first + shared, in, at, at + shared);
      shared = mismatch < 0 ? shared : mismatch;
    }
    return shared;
  }

  /** Adds a row's inputs in [first, end) to the sums, but not its zeros, which ReLU makes many. */
  private void add(float[] in, int row, int first, int end, int[] nonzero, float[] sums) {
    int count = 0;
    for (int input = first; input < end; input++) {
      int bits = Float.floatToRawIntBits(in[row + input]);
      nonzero[count] = input;
      count += (bits | -bits) >>> 31;
    }
    for (int i = 0; i < count; i += FUSED) {
      addFour(
          sums,
          terms[nonzero[i] + 1],
          in[row + nonzero[i]],
          terms[nonzero[i + 1] + 1],
          i + 1 < count ? in[row + nonzero[i + 1]] : 0,
          terms[nonzero[i + 2] + 1],
          i + 2 < count ? in[row + nonzero[i + 2]] : 0,
          terms[nonzero[i + 3] + 1],
          i + 3 < count ? in[row + nonzero[i + 3]] : 0);
    }
  }

  private static void addFour(
      float[] sums,
      float[] a,
      float w,
      float[] b,
      float x,
      float[] c,
      float y,
      float[] d,
      float z) {
    for (int unit = 0; unit < sums.length; unit++) {
      float sum = Math.fma(b[unit], x, Math.fma(a[unit], w, sums[unit]));
      sums[unit] = Math.fma(d[unit], z, Math.fma(c[unit], y, sum));
    }
  }
}
