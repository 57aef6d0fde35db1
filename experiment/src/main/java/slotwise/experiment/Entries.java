package slotwise.experiment;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.InputException;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.experiment.code.JavaSource;
import slotwise.experiment.code.UserCode;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Usage;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.kind.EvaluationSet;
import slotwise.experiment.kind.Experiment;
import slotwise.experiment.verdict.Caveat;

/** The policies that an evaluation was asked for, which become contenders once it runs. */
final class Entries<S> {
  private final EnvironmentKind<S, ?, ?> kind;
  private final Set<String> names = new LinkedHashSet<>();
  private final Map<String, Function<EvaluationSet<S, ?, ?, ?>, Contender<S>>> given =
      new HashMap<>();
  private final Map<String, SavedPolicy> saved = new LinkedHashMap<>();
  private boolean addsExtraBaselines = true;
  private List<Contender<S>> tuned = List.of();

  Entries(EnvironmentKind<S, ?, ?> kind) {
    this.kind = kind;
  }

  void add(String nameOrPath) {
    names.add(nameOrPath);
  }

  /** A name that is taken would silently put one policy in another's place, even a baseline's. */
  void add(String name, Function<EvaluationSet<S, ?, ?, ?>, Contender<S>> contender) {
    if (kind.isRule(name) || !names.add(name)) {
      throw new InputException(
          name + " is the name of a built-in rule or of another policy. Choose another name.");
    }
    given.put(name, contender);
  }

  void add(String name, SavedPolicy policy) {
    add(name, set -> learned(name, policy, set));
  }

  /** The test after training has no extra baselines, and may have its rules tuned already. */
  void afterTraining(List<Contender<S>> tunedRules) {
    tuned = tunedRules.stream().filter(rule -> kind.isRule(rule.name())).toList();
    addsExtraBaselines = false;
  }

  /** What the verdict must say of how the contenders were trained. */
  List<Caveat> caveats(Config config, EvaluationSet<S, ?, ?, ?> set) {
    List<Caveat> caveats = new ArrayList<>();
    saved.forEach(
        (name, policy) ->
            caveats.addAll(TrainingCaveats.of(kind, config, set).on(name, policy.origin())));
    return caveats;
  }

  /** Those among the last contenders, in the order they were named. */
  List<SavedPolicy> savedPolicies() {
    return List.copyOf(saved.values());
  }

  List<String> names() {
    return List.copyOf(names);
  }

  /**
   * With the baselines. Files come first, so that a bad one is refused before any rule is tuned.
   */
  List<Contender<S>> contenders(
      EvaluationSet<S, ?, ?, ?> set,
      Workers workers,
      Consumer<String> onMessage,
      Consumer<Usage> check) {
    Experiment<S, ?, ?, ?> experiment = set.experiment();
    List<String> all =
        Stream.concat(names.stream(), experiment.baselines().stream()).distinct().toList();
    if (all.isEmpty()) {
      throw new InputException(
          "There is nothing to evaluate. Name a --policy, or fill in eval.baselines.");
    }

    List<Contender<S>> contenders = new ArrayList<>();
    for (String name : all) {
      if (given.containsKey(name)) {
        contenders.add(given.get(name).apply(set));
      } else if (UserCode.isName(name) && experiment.baselines().contains(name)) {
        refuseOtherFile(name, experiment.user().config());
        contenders.add(experiment.user().rule(name));
      } else if (name.endsWith(JavaSource.SUFFIX)) {
        contenders.add(kind.userRules().compile(name));
      } else if (!kind.isRule(name)) {
        contenders.add(learned(name, read(name, set, onMessage), set));
      }
    }
    check.accept(
        new Usage(
            Usage.Task.EVALUATE,
            all::contains,
            saved.values().stream().map(SavedPolicy::networkType).toList(),
            saved.values().stream().anyMatch(policy -> policy.userFeatures().isPresent())));
    Experiment<S, ?, ?, ?> comparing = experiment.comparing(savedPolicies());
    contenders.addAll(
        !tuned.isEmpty() && comparing.equals(experiment)
            ? tuned
            : comparing.tunedRules(all.stream().filter(kind::isRule).toList(), workers));
    if (addsExtraBaselines) {
      contenders.addAll(experiment.extraBaselines(all, workers, onMessage));
    }
    return contenders;
  }

  /** A baseline goes by its file's name alone, which a rule that was asked for may have too. */
  private void refuseOtherFile(String name, Config config) {
    if (names.contains(name)
        && !JavaSource.read(Path.of(name)).sha256().equals(config.code(name).sha256())) {
      throw new InputException(
          "--policy %s has the name of another file in eval.baselines. Write ./%s."
              .formatted(name, name));
    }
  }

  private Contender<S> learned(String name, SavedPolicy policy, EvaluationSet<S, ?, ?, ?> set) {
    Contender<S> contender = set.experiment().learned(name, policy);
    saved.put(name, policy);
    return contender;
  }

  private SavedPolicy read(String name, EvaluationSet<S, ?, ?, ?> set, Consumer<String> onMessage) {
    if (!Files.exists(Path.of(name)) && !Policies.pretrained().contains(name)) {
      throw new InputException(
          "--policy %s is not a file, a pretrained policy (%s) or a rule (%s)."
              .formatted(name, String.join(", ", Policies.pretrained()), kind.ruleNames()));
    }
    SavedPolicy policy = Policies.read(name);
    if (set.includesTrainingOf(policy)) {
      onMessage.accept(
          "Note: "
              + name
              + " was trained on the earlier of these jobs. For unseen jobs only, evaluate with its run's config.yaml and no --workload.");
    }
    return policy;
  }
}
