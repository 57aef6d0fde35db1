package slotwise.train.cuda;

import slotwise.env.observe.Observations;

/** A batch's inputs on the card. Each row crosses the bus once. */
interface DeviceInputs {
  /** Sends the rows from {@code fromRow} on. */
  void upload(Observations batch, int fromRow);

  /** One chunk of rows as dense input, valid until the next call. */
  Matmul.Matrix dense(int from, int to);

  /** Feature rows are dense as they come. */
  final class Features implements DeviceInputs {
    private final DeviceRows features;

    Features(CudaStream stream, int width) {
      features = new DeviceRows(stream, width);
    }

    @Override
    public void upload(Observations batch, int fromRow) {
      features.upload(batch.features(), fromRow, batch.rows());
    }

    @Override
    public Matmul.Matrix dense(int from, int to) {
      return features.matrix(from, to);
    }
  }
}
