package slotwise.env.pipeline;

/** A microservice. Its instances share one queue, and each runs one batch at a time. */
public record Stage(String name, int instances, int maxBatch) {
  public static final int MAX_BATCH = 4095;
}
