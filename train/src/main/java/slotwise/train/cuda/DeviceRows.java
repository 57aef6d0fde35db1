package slotwise.train.cuda;

import slotwise.env.observe.Observations;

/** Rows of 4-byte words in the card's memory. It grows on demand and never shrinks. */
final class DeviceRows {
  private final CudaStream stream;
  private final int width;
  private long address;
  private long capacity;

  DeviceRows(CudaStream stream, int width) {
    this.stream = stream;
    this.width = width;
  }

  /** Memory for exactly this many rows. */
  DeviceRows(CudaStream stream, int width, int rows) {
    this(stream, width);
    resize(rows);
  }

  /** Keeps the contents, though they may move. */
  void makeRoom(int rows) {
    if (rows > capacity) {
      resize(Observations.grown(rows));
    }
  }

  long at(long row) {
    return address + CudaStream.WORD * width * row;
  }

  /** Rows [from, to) as a matrix with one column for each. */
  Matmul.Matrix matrix(int from, int to) {
    return new Matmul.Matrix(at(from), width, to - from, false);
  }

  /** Copies rows [from, to) of a Java array to the same rows here. */
  void upload(float[] source, int from, int to) {
    makeRoom(to);
    stream.upload(source, from * width, to * width, at(from));
  }

  void upload(int[] source, int from, int to) {
    makeRoom(to);
    stream.upload(source, from * width, to * width, at(from));
  }

  private void resize(int rows) {
    CudaContext context = stream.context;
    long moved =
        context.create(out -> context.driver.cuMemAlloc_v2(out, CudaStream.WORD * width * rows));
    if (capacity > 0) {
      stream.copy(address, moved, width * capacity);
      stream.await();
      context.check(context.driver.cuMemFree_v2(address));
    }
    address = moved;
    capacity = rows;
  }
}
