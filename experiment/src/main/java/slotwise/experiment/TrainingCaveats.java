package slotwise.experiment;

import java.util.List;
import java.util.Optional;
import slotwise.agent.file.Origin;
import slotwise.agent.file.SavedPolicy;
import slotwise.experiment.verdict.Caveat;

/** What a verdict must say of how a saved policy was trained. */
final class TrainingCaveats {
  private TrainingCaveats() {}

  static List<Caveat> of(String name, SavedPolicy policy) {
    return untrained(name, policy.origin()).stream().toList();
  }

  private static Optional<Caveat> untrained(String name, Origin origin) {
    if (origin.iteration() > 0) {
      return Optional.empty();
    }
    String start =
        origin.startedFromSha256() == null
            ? "the untrained network that its run began with"
            : "the policy that its run began with, unchanged";
    return Optional.of(
        new Caveat(
            name,
            Caveat.Kind.UNTRAINED,
            "Training did not help: %s is %s (iteration 0).".formatted(name, start)));
  }
}
