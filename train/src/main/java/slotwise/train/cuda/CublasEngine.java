package slotwise.train.cuda;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import slotwise.agent.network.Architecture;
import slotwise.env.observe.Observations;
import slotwise.train.cuda.Matmul.Matrix;
import slotwise.train.engine.Engine;

/** A network's passes on one CUDA stream. Activations stay on the card for the backward pass. */
final class CublasEngine implements Engine {
  private final Architecture architecture;
  private final int last;
  private final int chunkRows;
  private final CudaStream stream;
  private final Matmul matmul;
  private final DeviceInputs inputs;
  private final DeviceParameters parameters;
  private final DeviceParameters gradient;
  private final List<DeviceRows> activations = new ArrayList<>(); // Hidden layers, for all rows.
  private final List<DeviceRows> masks = new ArrayList<>();
  private final List<DeviceRows> chunks = new ArrayList<>(); // Each layer's deltas, or the scores.
  private final DeviceRows ones;
  private float[] scores = new float[0];

  CublasEngine(
      Architecture architecture,
      int chunkRows,
      CudaStream stream,
      Matmul matmul,
      DeviceInputs inputs,
      DeviceParameters parameters) {
    this.architecture = architecture;
    this.chunkRows = chunkRows;
    this.stream = stream;
    this.matmul = matmul;
    this.inputs = inputs;
    this.parameters = parameters;
    last = architecture.layers() - 1;
    gradient = new DeviceParameters(stream, architecture);
    for (int units : architecture.hidden()) {
      activations.add(new DeviceRows(stream, units));
      masks.add(new DeviceRows(stream, Matmul.maskWords(units)));
    }
    for (int layer = 0; layer <= last; layer++) {
      chunks.add(new DeviceRows(stream, architecture.outputsOf(layer), chunkRows));
    }
    ones = new DeviceRows(stream, 1, chunkRows);
    stream.fill(ones.at(0), chunkRows, 1);
  }

  @Override
  public void forward(Observations batch, int fromRow) {
    stream.context.enter();
    makeRoom(batch);
    inputs.upload(batch, fromRow);
    for (int from = fromRow; from < batch.rows(); from += chunkRows) {
      int to = Math.min(batch.rows(), from + chunkRows);
      Matrix in = inputs.dense(from, to);
      for (int layer = 0; layer < last; layer++) {
        Matrix out = activations.get(layer).matrix(from, to);
        matmul.relu(
            parameters.weights(layer).transpose(),
            in,
            parameters.biases(layer).address(),
            masks.get(layer).at(from),
            out);
        in = out;
      }
      Matrix out = chunks.get(last).matrix(0, to - from);
      matmul.linear(
          parameters.weights(last).transpose(), in, parameters.biases(last).address(), out);
      stream.download(
          out.address(), scores, from * architecture.outputs(), to * architecture.outputs());
    }
  }

  @Override
  public float[] scores() {
    return scores;
  }

  @Override
  public void backward(Observations batch, float[] scoreGradients) {
    stream.context.enter();
    for (int from = 0; from < batch.rows(); from += chunkRows) {
      int to = Math.min(batch.rows(), from + chunkRows);
      Matrix delta = chunks.get(last).matrix(0, to - from);
      stream.upload(
          scoreGradients,
          from * architecture.outputs(),
          to * architecture.outputs(),
          delta.address());
      for (int layer = last; layer >= 0; layer--) {
        Matrix in =
            layer == 0 ? inputs.dense(from, to) : activations.get(layer - 1).matrix(from, to);
        matmul.accumulate(in, delta.transpose(), gradient.weights(layer));
        matmul.accumulate(
            delta, new Matrix(ones.at(0), to - from, 1, false), gradient.biases(layer));
        if (layer > 0) {
          Matrix below = chunks.get(layer - 1).matrix(0, to - from);
          matmul.reluBackward(
              parameters.weights(layer), delta, masks.get(layer - 1).at(from), below);
          delta = below;
        }
      }
    }
  }

  @Override
  public void drainGradient(float[] target) {
    stream.context.enter();
    gradient.download(target);
    gradient.clear();
  }

  private void makeRoom(Observations batch) {
    for (int layer = 0; layer < last; layer++) {
      activations.get(layer).makeRoom(batch.rows());
      masks.get(layer).makeRoom(batch.rows());
    }
    if (scores.length < batch.scores()) {
      scores = Arrays.copyOf(scores, Observations.grown(batch.scores()));
    }
  }
}
