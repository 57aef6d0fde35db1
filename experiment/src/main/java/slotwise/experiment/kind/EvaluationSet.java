package slotwise.experiment.kind;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import slotwise.agent.file.SavedPolicy;

/**
 * The workloads to evaluate on, and the experiment whose training workloads tune the rules.
 *
 * @param wholeFileSha256 gives the digest of the workload file, if all of it is evaluated
 */
public record EvaluationSet<S, W, R, M>(
    Experiment<S, W, R, M> experiment,
    List<W> workloads,
    Optional<Supplier<String>> wholeFileSha256) {
  public static <S, W, R, M> EvaluationSet<S, W, R, M> onTest(Experiment<S, W, R, M> experiment) {
    return new EvaluationSet<>(experiment, experiment.workloads().test(), Optional.empty());
  }

  /** Whether these workloads hold the very jobs that the policy was trained on. */
  public boolean includesTrainingOf(SavedPolicy policy) {
    return wholeFileSha256.map(Supplier::get).equals(Optional.of(policy.origin().workloadSha256()));
  }
}
