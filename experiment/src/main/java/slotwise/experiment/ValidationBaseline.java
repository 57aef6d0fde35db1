package slotwise.experiment;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.experiment.kind.Experiment;
import slotwise.train.rollout.Validator;

/**
 * The rule that does best on the validation workloads, which gives a validation score its meaning.
 *
 * @param score measured as the policy's is, so lower is better
 */
public record ValidationBaseline(String rule, double score) {
  /** There is none for several logs at once, since a rule is made for one cluster. */
  static <S, W> Optional<ValidationBaseline> of(
      Experiment<S, W, ?, ?> experiment,
      List<Contender<S>> rules,
      Optional<Validator<S>> validator,
      Workers workers) {
    if (rules.isEmpty()) {
      return Optional.empty();
    }
    List<W> validation = experiment.workloads().validation();
    if (validator.isPresent() && validation.size() > 1) {
      return Optional.empty();
    }
    int jobs = validation.stream().mapToInt(experiment.workloads()::jobsIn).sum();
    return rules.stream()
        .map(
            rule ->
                new ValidationBaseline(
                    rule.name(), experiment.totalCost(rule, validation, workers) / jobs))
        .min(Comparator.comparingDouble(ValidationBaseline::score));
  }
}
