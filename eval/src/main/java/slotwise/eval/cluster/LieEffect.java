package slotwise.eval.cluster;

/** One policy on the same jobs with a machine's lie and without it. */
public record LieEffect(Outcome honest, Outcome lying) {
  /** The cluster's mean slowdown, and the account of the machine in question. */
  public record Outcome(double meanSlowdown, MachineAccount account) {}
}
