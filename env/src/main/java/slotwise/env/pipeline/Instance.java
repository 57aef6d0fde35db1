package slotwise.env.pipeline;

import java.util.Arrays;
import java.util.stream.IntStream;

/** One server of a stage, and the batch that it runs. */
public final class Instance {
  final int stage;
  final int number;
  final int[] requests;
  int size;
  long start;
  long expectedFinish;

  /** The simulated time, which no policy may see. */
  long finish;

  Instance(int stage, int number, int maxBatch) {
    this.stage = stage;
    this.number = number;
    requests = new int[maxBatch];
  }

  /** Its stage's place among the spec's. */
  public int stage() {
    return stage;
  }

  /** Its place among its stage's instances. */
  public int number() {
    return number;
  }

  /** The numbers of the requests that it is running. */
  public IntStream requests() {
    return Arrays.stream(requests, 0, size);
  }

  /** How many requests it is running: 0 if it is free. */
  public int size() {
    return size;
  }

  /** When its batch ends by the estimate. That may have passed. */
  public long expectedFinish() {
    return expectedFinish;
  }
}
