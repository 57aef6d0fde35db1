package slotwise.eval.stats;

import java.util.Optional;

/** How a policy stands to a rule. A difference that could be chance is a tie. */
public enum Outcome {
  WIN,
  TIE,
  LOSS;

  /** Takes the interval of the policy's cost minus the rule's. Without one, nothing is proved. */
  public static Outcome of(Optional<Interval> difference) {
    return difference.map(gap -> gap.high() < 0 ? WIN : gap.low() > 0 ? LOSS : TIE).orElse(TIE);
  }
}
