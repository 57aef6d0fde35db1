package slotwise.train;

/** All that a run needs to go on exactly as if it had never stopped. */
public final class Checkpoint {
  private final Snapshot last;
  private final Snapshot best;
  private final float[] updaterState;

  public Checkpoint(Snapshot last, Snapshot best, float[] updaterState) {
    this.last = last;
    this.best = best;
    this.updaterState = updaterState;
  }

  public Snapshot last() {
    return last;
  }

  /** The best to hand out now, which may be from the extra validation of a pause. */
  public Snapshot bestSoFar() {
    return best.orBetter(last);
  }

  /** The best of the planned validations. */
  public Snapshot best() {
    return best;
  }

  public float[] updaterState() {
    return updaterState;
  }
}
