package slotwise.train.cuda;

import java.util.List;
import java.util.function.LongConsumer;

/**
 * The three matrix products of a dense layer, through cuBLASLt, whose epilogues add the bias and
 * apply ReLU and its derivative.
 *
 * <p>The forward pass is in full single precision, since coarser rounding would switch units on and
 * off. The backward pass has no such threshold, so it may use the tensor cores' TF32.
 */
final class Matmul {
  private static final int WORKSPACE_WORDS = 8 << 20; // The 32 MB that NVIDIA advises for Hopper.
  private static final int MASK_ALIGNMENT_BITS = 128;
  private static final int FORWARD = CublasLt.COMPUTE_32F;
  private static final int BACKWARD = CublasLt.COMPUTE_32F_FAST_TF32;

  /** A dense column-major matrix on the card. Its rows and columns are those it is stored with. */
  record Matrix(long address, int rows, int columns, boolean transposed) {
    Matrix transpose() {
      return new Matrix(address, rows, columns, !transposed);
    }
  }

  private final CublasLt cublas;
  private final long handle;
  private final CudaStream stream;
  private final DeviceRows workspace;

  Matmul(CublasLt cublas, long handle, CudaStream stream) {
    this.cublas = cublas;
    this.handle = handle;
    this.stream = stream;
    workspace = new DeviceRows(stream, 1, WORKSPACE_WORDS);
  }

  /** The words in one row of a ReLU mask, which has a bit for each unit. */
  static int maskWords(int units) {
    return (units + MASK_ALIGNMENT_BITS - 1)
        / MASK_ALIGNMENT_BITS
        * MASK_ALIGNMENT_BITS
        / Integer.SIZE;
  }

  /** out = a b + bias. */
  void linear(Matrix a, Matrix b, long bias, Matrix out) {
    multiply(
        FORWARD,
        a,
        b,
        0,
        out,
        description -> {
          set(description, CublasLt.DESC_EPILOGUE, CublasLt.EPILOGUE_BIAS);
          setWide(description, CublasLt.DESC_BIAS_POINTER, bias);
        });
  }

  /** out = ReLU(a b + bias), noting in the mask which units are on. */
  void relu(Matrix a, Matrix b, long bias, long mask, Matrix out) {
    multiply(
        FORWARD,
        a,
        b,
        0,
        out,
        description -> {
          set(description, CublasLt.DESC_EPILOGUE, CublasLt.EPILOGUE_RELU_AUX_BIAS);
          setWide(description, CublasLt.DESC_BIAS_POINTER, bias);
          setMask(description, mask, out);
        });
  }

  /** out = a b where the mask has a unit on, and 0 elsewhere. */
  void reluBackward(Matrix a, Matrix b, long mask, Matrix out) {
    multiply(
        BACKWARD,
        a,
        b,
        0,
        out,
        description -> {
          set(description, CublasLt.DESC_EPILOGUE, CublasLt.EPILOGUE_DRELU);
          setMask(description, mask, out);
        });
  }

  /** out += a b. */
  void accumulate(Matrix a, Matrix b, Matrix out) {
    multiply(BACKWARD, a, b, 1, out, description -> {});
  }

  private void multiply(
      int precision, Matrix a, Matrix b, float beta, Matrix out, LongConsumer epilogue) {
    long[] description = new long[1];
    check(cublas.cublasLtMatmulDescCreate(description, precision, CublasLt.REAL_32F));
    set(description[0], CublasLt.DESC_TRANSA, a.transposed() ? 1 : 0);
    set(description[0], CublasLt.DESC_TRANSB, b.transposed() ? 1 : 0);
    epilogue.accept(description[0]);
    long[] layouts = {layout(a), layout(b), layout(out)};
    int status =
        cublas.cublasLtMatmul(
            handle,
            description[0],
            new float[] {1},
            a.address(),
            layouts[0],
            b.address(),
            layouts[1],
            new float[] {beta},
            out.address(),
            layouts[2],
            out.address(),
            layouts[2],
            /* algorithm= */ 0,
            workspace.at(0),
            CudaStream.WORD * WORKSPACE_WORDS,
            stream.handle);
    for (long layout : layouts) {
      check(cublas.cublasLtMatrixLayoutDestroy(layout));
    }
    check(cublas.cublasLtMatmulDescDestroy(description[0]));
    if (status != 0) {
      throw new CudaException(
          "cuBLASLt failed with "
              + cublas.cublasLtGetStatusName(status)
              + " on "
              + List.of(a, b, out)
              + ".");
    }
  }

  private long layout(Matrix matrix) {
    long[] layout = new long[1];
    check(
        cublas.cublasLtMatrixLayoutCreate(
            layout, CublasLt.REAL_32F, matrix.rows(), matrix.columns(), matrix.rows()));
    return layout[0];
  }

  private void setMask(long description, long mask, Matrix out) {
    setWide(description, CublasLt.DESC_AUX_POINTER, mask);
    setWide(description, CublasLt.DESC_AUX_LD, (long) Integer.SIZE * maskWords(out.rows()));
  }

  private void set(long description, int attribute, int value) {
    check(
        cublas.cublasLtMatmulDescSetAttribute(
            description, attribute, new int[] {value}, Integer.BYTES));
  }

  private void setWide(long description, int attribute, long value) {
    check(
        cublas.cublasLtMatmulDescSetAttribute(
            description, attribute, new long[] {value}, Long.BYTES));
  }

  private void check(int status) {
    check(cublas, status);
  }

  static void check(CublasLt cublas, int status) {
    if (status != 0) {
      throw new CudaException("cuBLASLt failed with " + cublas.cublasLtGetStatusName(status) + ".");
    }
  }
}
