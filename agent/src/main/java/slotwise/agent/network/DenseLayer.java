package slotwise.agent.network;

/** One dense layer, with its parameters packed for {@link Kernels#dense}. */
final class DenseLayer {
  private final Kernels kernels;
  private final int inputs;
  private final int outputs;
  private final int weightOffset;
  private final boolean relu;
  private final float[] tiles;

  DenseLayer(Kernels kernels, Architecture architecture, int layer) {
    this.kernels = kernels;
    inputs = architecture.inputsOf(layer);
    outputs = architecture.outputsOf(layer);
    weightOffset = architecture.weightOffset(layer);
    relu = layer < architecture.layers() - 1;
    int tile = kernels.denseTile();
    tiles = new float[(outputs + tile - 1) / tile * tile * (inputs + 1)];
  }

  void load(float[] parameters) {
    int tile = kernels.denseTile();
    for (int unit = 0; unit < outputs; unit++) {
      int at = (unit - unit % tile) * (inputs + 1) + unit % tile;
      tiles[at] = parameters[weightOffset + inputs * outputs + unit];
      for (int input = 0; input < inputs; input++) {
        tiles[at + (input + 1) * tile] = parameters[weightOffset + unit * inputs + input];
      }
    }
  }

  void forward(float[] in, float[] out, int from, int to) {
    kernels.dense(tiles, in, inputs, out, outputs, from, to, relu);
  }
}
