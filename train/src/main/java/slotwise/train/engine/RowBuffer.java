package slotwise.train.engine;

import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.indexing.NDArrayIndex;
import slotwise.train.learner.HostMemory;

/**
 * A reusable ND4J matrix for a batch: one column for each row of the batch. That is the layout of
 * the Java arrays too, so a transfer is one copy.
 */
final class RowBuffer {
  /** Row counts are rounded up to this, because ND4J caches every shape it meets for good. */
  private static final int ROW_STEP = 64;

  private final int width;
  private final INDArray flat;
  private final @Nullable INDArray[] views;
  private final float[] padding;

  RowBuffer(int width, int maxRows) {
    this.width = width;
    flat = Nd4j.zeros(DataType.FLOAT, (long) width * padded(maxRows));
    views = new INDArray[padded(maxRows) / ROW_STEP + 1];
    padding = new float[width * ROW_STEP];
  }

  static int padded(int rows) {
    return (rows + ROW_STEP - 1) / ROW_STEP * ROW_STEP;
  }

  /** The first rows, with padding. */
  INDArray matrix(int rows) {
    int columns = padded(rows);
    INDArray view = views[columns / ROW_STEP];
    if (view == null) {
      view =
          flat.get(NDArrayIndex.interval(0, (long) width * columns)).reshape('f', width, columns);
      views[columns / ROW_STEP] = view;
    }
    return view;
  }

  /** Copies rows [from, to) of the source to the start, and zeroes the padding after them. */
  void write(float[] source, int from, int to) {
    int rows = to - from;
    HostMemory.write(
        flat,
        memory ->
            memory
                .put(source, from * width, rows * width)
                .put(padding, 0, (padded(rows) - rows) * width));
  }

  /** Copies the first rows to rows [from, to) of the target. */
  void read(float[] target, int from, int to) {
    HostMemory.read(flat).get(target, from * width, (to - from) * width);
  }
}
