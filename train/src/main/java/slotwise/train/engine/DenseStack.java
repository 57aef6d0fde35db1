package slotwise.train.engine;

import java.util.ArrayList;
import java.util.List;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.scalar.Step;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import org.nd4j.linalg.ops.transforms.Transforms;
import slotwise.agent.network.Architecture;
import slotwise.train.learner.HostMemory;
import slotwise.train.learner.Learner;

/**
 * The passes through a learner's dense layers, as ND4J operations on preallocated arrays. It
 * computes what DL4J's own layers do, without their second forward pass and their temporaries.
 */
final class DenseStack {
  private final Learner learner;
  private final Architecture architecture;
  private final int firstLayer;
  private final int maxRows;
  private final List<RowBuffer> inputs = new ArrayList<>();
  private final List<RowBuffer> deltas = new ArrayList<>();
  private final RowBuffer ones;
  private final INDArray gradient;
  private final List<INDArray> weightGradients = new ArrayList<>();
  private final List<INDArray> biasGradients = new ArrayList<>();

  /** Covers the layers from {@code firstLayer} on, and finds the deltas of the one below them. */
  DenseStack(Learner learner, int firstLayer, int maxRows) {
    this.learner = learner;
    this.architecture = learner.architecture();
    this.firstLayer = firstLayer;
    this.maxRows = maxRows;
    gradient =
        Nd4j.zeros(
            DataType.FLOAT,
            (long) architecture.parameters() - architecture.weightOffset(firstLayer));
    for (int layer = 0; layer < architecture.layers(); layer++) {
      int outputs = architecture.outputsOf(layer);
      deltas.add(new RowBuffer(outputs, maxRows));
      if (layer >= firstLayer) {
        inputs.add(new RowBuffer(architecture.inputsOf(layer), maxRows));
        weightGradients.add(
            gradientView(architecture.weightOffset(layer), architecture.inputsOf(layer), outputs));
        biasGradients.add(gradientView(architecture.biasOffset(layer), outputs, 1));
      }
    }
    ones = new RowBuffer(1, maxRows);
    ones.matrix(maxRows).assign(1);
  }

  int maxRows() {
    return maxRows;
  }

  RowBuffer input(int layer) {
    return inputs.get(layer - firstLayer);
  }

  /** The loss's gradient at a layer's outputs, before ReLU. */
  RowBuffer delta(int layer) {
    return deltas.get(layer);
  }

  /** Needs the first layer's input. Returns the scores, in the place of the last layer's delta. */
  RowBuffer forward(int rows) {
    int last = architecture.layers() - 1;
    for (int layer = firstLayer; layer <= last; layer++) {
      INDArray out = (layer == last ? delta(last) : input(layer + 1)).matrix(rows);
      Nd4j.gemm(learner.biases(layer), ones.matrix(rows), out, false, false, 1, 0);
      Nd4j.gemm(learner.weights(layer), input(layer).matrix(rows), out, true, false, 1, 1);
      if (layer < last) {
        Transforms.relu(out, false);
      }
    }
    return delta(last);
  }

  /** Needs every layer's input and the last layer's delta. It overwrites the inputs. */
  void backward(int rows) {
    for (int layer = architecture.layers() - 1; layer >= firstLayer; layer--) {
      INDArray input = input(layer).matrix(rows);
      INDArray delta = delta(layer).matrix(rows);
      Nd4j.gemm(input, delta, weightGradients.get(layer - firstLayer), false, true, 1, 1);
      Nd4j.gemm(delta, ones.matrix(rows), biasGradients.get(layer - firstLayer), false, true, 1, 1);
      if (layer > 0) {
        INDArray below = delta(layer - 1).matrix(rows);
        Nd4j.gemm(learner.weights(layer), delta, below, false, false, 1, 0);
        // Two plain passes take a quarter of the time of ND4J's relu_bp.
        below.muli(Nd4j.exec(new Step(input, input, 0)));
      }
    }
  }

  /** Writes these layers' part of a flat gradient, and starts again from zero. */
  void drainGradient(float[] target) {
    HostMemory.read(gradient)
        .get(target, architecture.weightOffset(firstLayer), (int) gradient.length());
    gradient.assign(0);
  }

  private INDArray gradientView(int offset, int rows, int columns) {
    long from = (long) offset - architecture.weightOffset(firstLayer);
    return gradient
        .get(NDArrayIndex.interval(from, from + (long) rows * columns))
        .reshape('f', rows, columns);
  }
}
