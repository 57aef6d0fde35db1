package slotwise.train.cuda;

import java.util.function.ToIntFunction;

/** The first card's primary context. Closing it frees everything that was made in it. */
final class CudaContext implements AutoCloseable {
  final Driver driver = CudaLibraries.driver();
  private final int[] device = new int[1];
  private final long context;

  CudaContext() {
    check(driver.cuInit(0));
    check(driver.cuDeviceGet(device, 0));
    context = create(out -> driver.cuDevicePrimaryCtxRetain(out, device[0]));
    enter();
  }

  /** Every thread must do this before its first call. */
  void enter() {
    check(driver.cuCtxSetCurrent(context));
  }

  void check(int status) {
    CudaLibraries.check(driver, status);
  }

  /** Makes a driver call whose result is a handle or an address. */
  long create(ToIntFunction<long[]> call) {
    long[] result = new long[1];
    check(call.applyAsInt(result));
    return result[0];
  }

  @Override
  public void close() {
    check(driver.cuDevicePrimaryCtxRelease_v2(device[0]));
  }
}
