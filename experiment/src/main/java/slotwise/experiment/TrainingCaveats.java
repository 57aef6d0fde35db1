package slotwise.experiment;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.agent.file.Origin;
import slotwise.env.InputException;
import slotwise.eval.Trait;
import slotwise.experiment.code.UserCode;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.ConfigDifferences;
import slotwise.experiment.config.Key;
import slotwise.experiment.jobs.ObjectiveKeys;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.kind.EvaluationSet;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.verdict.Caveat;

/** Finds what a verdict must say of how a saved policy was trained. */
record TrainingCaveats(EnvironmentKind<?, ?, ?> kind, Config config, Map<Trait, Double> tested) {
  private static final int MOST_NAMED = 8;

  static <W> TrainingCaveats of(
      EnvironmentKind<?, ?, ?> kind, Config config, EvaluationSet<?, W, ?, ?> set) {
    return new TrainingCaveats(kind, config, set.experiment().testbed().traits(set.workloads()));
  }

  List<Caveat> on(String name, Origin origin) {
    return Stream.concat(untrained(name, origin).stream(), outside(name, origin).stream()).toList();
  }

  private static Optional<Caveat> untrained(String name, Origin origin) {
    if (origin.iteration() > 0) {
      return Optional.empty();
    }
    String start =
        origin.startedFromSha256() == null
            ? "the untrained policy that its run began with"
            : "the policy that its run began with, unchanged";
    return Optional.of(
        new Caveat(
            name,
            Caveat.Kind.UNTRAINED,
            "Training did not help: %s is %s (iteration 0).".formatted(name, start)));
  }

  private Optional<Caveat> outside(String name, Origin origin) {
    List<String> differences = new ArrayList<>();
    Map<String, Origin.Span> spans = origin.traits();
    try {
      Config trained = Configs.parse(origin.config());
      if (trained.schema().equals(config.schema())) {
        differences.addAll(ConfigDifferences.of(config, trained, kind.conditions()));
        changedCost(origin).ifPresent(differences::add);
        if (spans.isEmpty() && trained.files().isEmpty()) {
          spans = TrainedTraits.of(kind.experiment(trained)); // Its work can be generated again.
        }
      } else {
        differences.add(
            "this is a %s config, not a %s one"
                .formatted(config.schema().name(), trained.schema().name()));
        spans = Map.of();
      }
    } catch (InputException expected) {
      // A policy that was made through the API, or by a later release, may hold another config.
    }
    for (Map.Entry<Trait, Double> trait : tested.entrySet()) {
      Optional.ofNullable(spans.get(Key.nameOf(trait.getKey())))
          .flatMap(span -> Tolerance.of(trait.getKey()).difference(trait.getValue(), span))
          .ifPresent(differences::add);
    }
    if (differences.isEmpty()) {
      return Optional.empty();
    }
    int unnamed = differences.size() - MOST_NAMED;
    String sentence =
        "%s is outside what it was trained on: %s%s. Training on this config may do better."
            .formatted(
                name,
                differences.stream().limit(MOST_NAMED).collect(Collectors.joining("; ")),
                unnamed > 0 ? "; and " + unnamed + " more" : "");
    return Optional.of(new Caveat(name, Caveat.Kind.OUTSIDE_TRAINING, sentence));
  }

  private Optional<String> changedCost(Origin origin) {
    return config
        .find(ObjectiveKeys.OBJECTIVE)
        .filter(name -> UserCode.isName(name) && origin.versions().containsKey(name))
        .filter(name -> !config.code(name).sha256().equals(origin.versions().get(name)))
        .map(name -> name + " has changed");
  }

  /** By what factors a trait may lie below and above its range in training without a mention. */
  private record Tolerance(String label, double below, double above, DoubleFunction<String> text) {
    private static final double ANY = Double.POSITIVE_INFINITY;

    static Tolerance of(Trait trait) {
      DoubleFunction<String> number = value -> Numbers.significant(value, 3);
      DoubleFunction<String> share = value -> Numbers.significant(100 * value, 2) + "%";
      return switch (trait) {
        case LOAD -> new Tolerance("the load", 1.5, 1.2, share);
        case ARRIVAL_RATE ->
            new Tolerance("the rate of requests a second for each instance", 1.5, 1.1, number);
        case INSTANCES ->
            new Tolerance("the mean number of instances at a stage", 1.1, 1.1, number);
        case MEAN_DURATION -> new Tolerance("the mean duration of a job", 1.5, 1.5, number);
        case LONGEST_DURATION -> new Tolerance("the longest duration", ANY, 1.5, number);
        case JOB_SIZE -> new Tolerance("a job's mean share of the capacity", 1.5, 1.5, share);
        // The test part of a file is three times as long as its validation part.
        case EPISODE_LENGTH -> new Tolerance("an episode's length in ticks", ANY, 4, number);
        case PROCESSORS -> new Tolerance("the capacity in processors", 1.2, 1.2, number);
      };
    }

    Optional<String> difference(double value, Origin.Span span) {
      if (value * below >= span.low() && value <= span.high() * above) {
        return Optional.empty();
      }
      boolean isLower = value < span.low();
      return Optional.of(
          "%s is %s, not %s"
              .formatted(label, text.apply(value), text.apply(isLower ? span.low() : span.high())));
    }
  }
}
