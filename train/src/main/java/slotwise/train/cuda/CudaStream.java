package slotwise.train.cuda;

import com.sun.jna.Memory;
import slotwise.env.observe.Observations;

/**
 * One thread's queue of work on the card, and its copies to and from Java arrays. Counts and
 * offsets are in 4-byte words.
 */
final class CudaStream {
  static final long WORD = 4;

  final CudaContext context;
  final long handle;
  private final Driver driver;

  /** Ordinary memory: the driver has read it by the time an upload returns, so it can be reused. */
  private Memory staging = new Memory(WORD);

  CudaStream(CudaContext context) {
    this.context = context;
    driver = context.driver;
    handle = context.create(out -> driver.cuStreamCreate(out, Driver.STREAM_NON_BLOCKING));
  }

  void upload(float[] source, int from, int to, long target) {
    staging(to - from).write(0, source, from, to - from);
    context.check(driver.cuMemcpyHtoDAsync_v2(target, staging, WORD * (to - from), handle));
  }

  void upload(int[] source, int from, int to, long target) {
    staging(to - from).write(0, source, from, to - from);
    context.check(driver.cuMemcpyHtoDAsync_v2(target, staging, WORD * (to - from), handle));
  }

  /** Waits for all earlier work. */
  void download(long source, float[] target, int from, int to) {
    context.check(
        driver.cuMemcpyDtoHAsync_v2(staging(to - from), source, WORD * (to - from), handle));
    await();
    staging.read(0, target, from, to - from);
  }

  void copy(long source, long target, long words) {
    context.check(driver.cuMemcpyDtoDAsync_v2(target, source, WORD * words, handle));
  }

  void fill(long target, long words, float value) {
    context.check(driver.cuMemsetD32Async(target, Float.floatToRawIntBits(value), words, handle));
  }

  void await() {
    context.check(driver.cuStreamSynchronize(handle));
  }

  private Memory staging(int words) {
    if (staging.size() < WORD * words) {
      staging.close();
      staging = new Memory(WORD * Observations.grown(words));
    }
    return staging;
  }
}
