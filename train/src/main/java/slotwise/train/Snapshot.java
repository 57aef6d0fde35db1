package slotwise.train;

import slotwise.agent.network.Selection;

/** A validated network, at a point that training can resume from. */
public final class Snapshot {
  /**
   * Where it stands.
   *
   * @param score the mean objective per job on the validation workloads, acting by the selection
   */
  public record Standing(
      int iteration, long steps, double seconds, Selection selection, double score) {}

  private final Standing standing;
  private final float[] parameters;

  /** Takes ownership of the parameters. */
  public Snapshot(Standing standing, float[] parameters) {
    this.standing = standing;
    this.parameters = parameters;
  }

  public Standing standing() {
    return standing;
  }

  /** This one, unless the other has a lower score. */
  public Snapshot orBetter(Snapshot other) {
    return other.standing.score() < standing.score() ? other : this;
  }

  public float[] parameters() {
    return parameters;
  }
}
