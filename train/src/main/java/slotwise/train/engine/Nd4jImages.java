package slotwise.train.engine;

import java.util.Arrays;
import java.util.List;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.api.ops.impl.scatter.ScatterAdd;
import org.nd4j.linalg.factory.Nd4j;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Observations;

/**
 * Draws images from corners with ND4J's own operations. It scatters the weights into empty images,
 * and then spreads them left and up with two products by triangular matrices.
 */
final class Nd4jImages implements Nd4jInputs {
  /** Corner counts are rounded up to this, because ND4J caches every shape it meets for good. */
  private static final int CORNER_STEP = 1024;

  private final ImageGrid grid;
  private final INDArray spreadLeft;
  private final INDArray spreadUp;

  // Both are indexed [column][image][row], so that each product is a single one for all images.
  private final RowBuffer marks;
  private final RowBuffer spread;

  Nd4jImages(ImageGrid grid, int maxImages) {
    this.grid = grid;
    spreadLeft =
        indicator(
            grid.columns(), (column, last) -> column <= last && column >= grid.blockStart(last));
    spreadUp = indicator(grid.rows(), (last, row) -> row <= last);
    marks = new RowBuffer(grid.cells(), maxImages + 1);
    spread = new RowBuffer(grid.cells(), maxImages);
  }

  private static INDArray indicator(
      int size, java.util.function.BiPredicate<Integer, Integer> isOne) {
    float[] values = new float[size * size];
    for (int i = 0; i < values.length; i++) {
      values[i] = isOne.test(i % size, i / size) ? 1 : 0;
    }
    return Nd4j.createFromArray(values).reshape('f', size, size);
  }

  @Override
  public List<INDArray> upload(Observations batch, int from, int to) {
    int images = RowBuffer.padded(to - from);
    int first = batch.firstCorner()[from];
    int corners = batch.firstCorner()[to] - first;
    int[] places = new int[(corners / CORNER_STEP + 1) * CORNER_STEP];
    // Padding goes past the images: CUDA's scatter may lose an update where places repeat.
    Arrays.fill(places, images * grid.cells());
    for (int image = from; image < to; image++) {
      for (int i = batch.firstCorner()[image]; i < batch.firstCorner()[image + 1]; i++) {
        int row = batch.cells()[i] / grid.columns();
        places[i - first] =
            batch.cells()[i] % grid.columns() + grid.columns() * (image - from + images * row);
      }
    }
    float[] weights = new float[places.length];
    System.arraycopy(batch.weights(), first, weights, 0, corners);
    return List.of(Nd4j.createFromArray(places), Nd4j.createFromArray(weights));
  }

  @Override
  public void expand(List<INDArray> compact, INDArray dense) {
    int images = dense.columns();
    long columns = grid.columns();
    long rows = grid.rows();
    INDArray flat = marks.matrix(images + 1).reshape('f', new long[] {-1}).assign(0);
    var scatter = new ScatterAdd(flat, compact.get(0), compact.get(1));
    scatter.addOutputArgument(flat);
    Nd4j.exec(scatter);
    INDArray marked = marks.matrix(images);
    INDArray widened = spread.matrix(images);
    Nd4j.gemm(
        spreadLeft,
        marked.reshape('f', columns, images * rows),
        widened.reshape('f', columns, images * rows),
        false,
        false,
        1,
        0);
    Nd4j.gemm(
        widened.reshape('f', columns * images, rows),
        spreadUp,
        marked.reshape('f', columns * images, rows),
        false,
        false,
        1,
        0);
    dense
        .reshape('f', columns, rows, images)
        .assign(marked.reshape('f', columns, images, rows).permute(0, 2, 1));
  }
}
