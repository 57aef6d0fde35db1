package slotwise.train;

/**
 * All that a run needs to go on exactly as if it had never stopped.
 *
 * @param best the best of the planned validations
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Checkpoint(Snapshot last, Snapshot best, float[] updaterState) {
  /** The best to hand out now, which may be from the extra validation of a pause. */
  public Snapshot bestSoFar() {
    return best.orBetter(last);
  }
}
