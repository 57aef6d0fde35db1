package slotwise.train;

/** A validated network, at a point that training can resume from. */
public final class Snapshot {
  private final ValidationResult validation;
  private final float[] parameters;

  /** Takes ownership of the parameters. */
  public Snapshot(ValidationResult validation, float[] parameters) {
    this.validation = validation;
    this.parameters = parameters;
  }

  public ValidationResult validation() {
    return validation;
  }

  /** This one, unless the other has a lower score. */
  public Snapshot orBetter(Snapshot other) {
    return other.validation.score() < validation.score() ? other : this;
  }

  public float[] parameters() {
    return parameters;
  }
}
