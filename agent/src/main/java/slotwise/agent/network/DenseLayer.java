package slotwise.agent.network;

/** One dense layer, with its parameters in the order that its {@link Kernels} read fastest. */
abstract class DenseLayer {
  final int inputs;
  final int outputs;

  /** No output is below it: 0 for ReLU. */
  final float floor;

  private final int weightOffset;

  DenseLayer(Architecture architecture, int layer) {
    inputs = architecture.inputsOf(layer);
    outputs = architecture.outputsOf(layer);
    weightOffset = architecture.weightOffset(layer);
    floor = layer < architecture.layers() - 1 ? 0 : Float.NEGATIVE_INFINITY;
  }

  final void load(float[] parameters) {
    for (int unit = 0; unit < outputs; unit++) {
      set(0, unit, parameters[weightOffset + inputs * outputs + unit]);
      for (int input = 0; input < inputs; input++) {
        set(input + 1, unit, parameters[weightOffset + unit * inputs + input]);
      }
    }
  }

  /** Term 0 of a unit's sum is its bias, and the next ones are its weights. */
  abstract void set(int term, int unit, float parameter);

  /** Computes rows [from, to). */
  abstract void forward(float[] in, float[] out, int from, int to);
}
