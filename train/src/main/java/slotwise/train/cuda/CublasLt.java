package slotwise.train.cuda;

import com.sun.jna.Library;

/** cuBLASLt, as cublasLt.h has it. Matrices are column-major. */
interface CublasLt extends Library {
  int REAL_32F = 0;
  int COMPUTE_32F = 68;
  int COMPUTE_32F_FAST_TF32 = 77;

  int DESC_TRANSA = 3;
  int DESC_TRANSB = 4;
  int DESC_EPILOGUE = 7;
  int DESC_BIAS_POINTER = 8;
  int DESC_AUX_POINTER = 11;
  int DESC_AUX_LD = 12;

  int EPILOGUE_BIAS = 4;
  int EPILOGUE_RELU_AUX_BIAS = 2 | 128 | 4;
  int EPILOGUE_DRELU = 8 | 128;

  int cublasLtCreate(long[] handle);

  int cublasLtDestroy(long handle);

  String cublasLtGetStatusName(int status);

  int cublasLtMatmulDescCreate(long[] description, int computeType, int scaleType);

  int cublasLtMatmulDescSetAttribute(long description, int attribute, int[] value, long bytes);

  int cublasLtMatmulDescSetAttribute(long description, int attribute, long[] value, long bytes);

  int cublasLtMatmulDescDestroy(long description);

  int cublasLtMatrixLayoutCreate(long[] layout, int type, long rows, long columns, long leading);

  int cublasLtMatrixLayoutDestroy(long layout);

  int cublasLtMatmul(
      long handle,
      long description,
      float[] alpha,
      long a,
      long aLayout,
      long b,
      long bLayout,
      float[] beta,
      long c,
      long cLayout,
      long d,
      long dLayout,
      long algorithm,
      long workspace,
      long workspaceBytes,
      long stream);
}
