package slotwise.train.cuda;

import com.sun.jna.Library;
import com.sun.jna.Pointer;

/** The calls that Slotwise makes to the CUDA driver, as cuda.h has them. Handles are 64 bits. */
interface Driver extends Library {
  int OUT_OF_MEMORY = 2;
  int COMPUTE_CAPABILITY_MAJOR = 75;
  int COMPUTE_CAPABILITY_MINOR = 76;
  int STREAM_NON_BLOCKING = 1;

  int cuInit(int flags);

  int cuGetErrorName(int error, Pointer[] name);

  int cuDriverGetVersion(int[] version);

  int cuDeviceGet(int[] device, int ordinal);

  int cuDeviceGetName(byte[] name, int length, int device);

  int cuDeviceGetAttribute(int[] value, int attribute, int device);

  int cuDevicePrimaryCtxRetain(long[] context, int device);

  int cuDevicePrimaryCtxRelease_v2(int device);

  int cuCtxSetCurrent(long context);

  int cuStreamCreate(long[] stream, int flags);

  int cuStreamSynchronize(long stream);

  int cuMemAlloc_v2(long[] address, long bytes);

  int cuMemFree_v2(long address);

  int cuMemsetD32Async(long address, int value, long count, long stream);

  int cuMemcpyHtoDAsync_v2(long target, Pointer source, long bytes, long stream);

  int cuMemcpyDtoHAsync_v2(Pointer target, long source, long bytes, long stream);

  int cuMemcpyDtoDAsync_v2(long target, long source, long bytes, long stream);

  int cuModuleLoadData(long[] module, byte[] image);

  int cuModuleGetFunction(long[] function, long module, String name);

  int cuLaunchKernel(
      long function,
      int gridX,
      int gridY,
      int gridZ,
      int blockX,
      int blockY,
      int blockZ,
      int sharedBytes,
      long stream,
      long[] parameters,
      long extra);
}
