package slotwise.train.cuda;

import java.util.ArrayList;
import java.util.List;
import slotwise.agent.network.Architecture;
import slotwise.train.cuda.Matmul.Matrix;

/** Weights and biases, or their gradients, on the card. Each is aligned as cuBLAS likes. */
final class DeviceParameters {
  private final CudaStream stream;
  private final Architecture architecture;
  private final List<DeviceRows> weights = new ArrayList<>();
  private final List<DeviceRows> biases = new ArrayList<>();

  DeviceParameters(CudaStream stream, Architecture architecture) {
    this.stream = stream;
    this.architecture = architecture;
    for (int layer = 0; layer < architecture.layers(); layer++) {
      weights.add(
          new DeviceRows(stream, architecture.inputsOf(layer), architecture.outputsOf(layer)));
      biases.add(new DeviceRows(stream, architecture.outputsOf(layer), 1));
    }
    clear();
  }

  /** Inputs by units. */
  Matrix weights(int layer) {
    return weights.get(layer).matrix(0, architecture.outputsOf(layer));
  }

  Matrix biases(int layer) {
    return biases.get(layer).matrix(0, 1);
  }

  void upload(float[] flat) {
    forEachPart((address, from, to) -> stream.upload(flat, from, to, address));
    stream.await();
  }

  void download(float[] flat) {
    forEachPart((address, from, to) -> stream.download(address, flat, from, to));
  }

  void clear() {
    forEachPart((address, from, to) -> stream.fill(address, to - from, 0));
  }

  /** The stretch [from, to) of a flat vector, and where it lies on the card. */
  private interface Part {
    void accept(long address, int from, int to);
  }

  private void forEachPart(Part part) {
    for (int layer = 0; layer < architecture.layers(); layer++) {
      part.accept(
          weights(layer).address(),
          architecture.weightOffset(layer),
          architecture.biasOffset(layer));
      part.accept(
          biases(layer).address(),
          architecture.biasOffset(layer),
          architecture.weightOffset(layer + 1));
    }
  }
}
