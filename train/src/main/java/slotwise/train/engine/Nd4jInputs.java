package slotwise.train.engine;

import java.util.List;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import slotwise.env.observe.Observations;

/** Moves inputs to ND4J's device in compact form, and makes them dense there. */
interface Nd4jInputs {
  /** Sends rows [from, to). The caller closes the arrays. */
  List<INDArray> upload(Observations batch, int from, int to);

  /** Fills a {@link RowBuffer}'s matrix, padding included. */
  void expand(List<INDArray> compact, INDArray dense);

  /** Feature rows are dense as they come. */
  record Features(int width) implements Nd4jInputs {
    @Override
    public List<INDArray> upload(Observations batch, int from, int to) {
      float[] padded = new float[RowBuffer.padded(to - from) * width];
      System.arraycopy(batch.features(), from * width, padded, 0, (to - from) * width);
      return List.of(Nd4j.createFromArray(padded));
    }

    @Override
    public void expand(List<INDArray> compact, INDArray dense) {
      dense.assign(compact.get(0).reshape('f', dense.shape()));
    }
  }
}
