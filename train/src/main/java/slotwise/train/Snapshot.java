package slotwise.train;

/** A validated network, at a point that training can resume from. It owns its parameters. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Snapshot(ValidationResult validation, float[] parameters) {
  /** This one, unless the other has a lower score and is not unproven. */
  Snapshot orBetter(Snapshot other) {
    return other.validation.unproven() == null && other.validation.score() < validation.score()
        ? other
        : this;
  }
}
