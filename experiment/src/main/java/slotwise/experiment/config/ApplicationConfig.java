package slotwise.experiment.config;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.Measurements;

/** Reads one application: its paths through the stages, its branches and its SLA. */
final class ApplicationConfig {
  static final String SECTION = "applications.";
  static final List<String> FIELDS =
      List.of("paths", "slaMs", "share", "inputSize", "chance.STAGE", "oneOf");

  private static final double ROUNDING = 0.011;

  private final Config settings;
  private final String name;
  private final StageConfig stages;
  private final Setting paths;

  /** For each stage, in the order of writing, those that lead to it. */
  private final Map<String, Set<String>> after = new LinkedHashMap<>();

  private final Map<String, Double> chance = new HashMap<>();
  private final Map<String, Set<String>> unless = new HashMap<>();
  private final List<String> ordered = new ArrayList<>();

  ApplicationConfig(Config settings, String name, StageConfig stages) {
    this.settings = settings;
    this.name = name;
    this.stages = stages;
    paths = required("paths", "IMC > NLU > QA");
    paths.items().forEach(this::addPath);
    if (after.isEmpty() || after.size() > Application.MAX_STEPS) {
      throw paths.error("must pass through 1 to " + Application.MAX_STEPS + " stages.");
    }
    for (Setting setting : settings.under(key("chance."))) {
      chance.put(
          branch(setting.key().substring(key("chance.").length()), setting), setting.number(0, 1));
    }
    settings
        .find(key("oneOf"))
        .ifPresent(choices -> choices.items().forEach(choice -> addChoice(choice, choices)));
    after.keySet().forEach(stage -> order(stage, new ArrayList<>()));
  }

  private void addPath(String path) {
    Set<String> previous = Set.of();
    for (String word : path.split("->|>|→", -1)) {
      String stage = stages.resolve(word.strip(), paths);
      after.computeIfAbsent(stage, unused -> new LinkedHashSet<>()).addAll(previous);
      previous = Set.of(stage);
    }
  }

  /** A stage that a setting makes conditional. */
  private String branch(String word, Setting where) {
    String stage = stages.resolve(word.strip(), where);
    if (!after.containsKey(stage)) {
      throw where.error(stage + " is not on the paths of " + name + ".");
    }
    if (before(stage).isEmpty()) {
      throw where.error(stage + " is a first stage, which every request takes.");
    }
    return stage;
  }

  /**
   * Turns a choice into draws in turn: each alternative takes its part of the requests still left.
   */
  private void addChoice(String choice, Setting where) {
    List<String> alternatives =
        Stream.of(choice.split("\\|", -1)).map(word -> branch(word, where)).toList();
    if (alternatives.size() < 2) {
      throw where.error("a choice needs two or more stages, as in faces | text.");
    }
    double stated =
        alternatives.stream().mapToDouble(stage -> chance.getOrDefault(stage, 0.0)).sum();
    long unstated = alternatives.stream().filter(stage -> !chance.containsKey(stage)).count();
    if (stated > 1 + ROUNDING || (unstated == 0 && stated < 1 - ROUNDING)) {
      throw where.error(
          "the chances of " + choice + " add up to " + (float) stated + ", and not to 1.");
    }
    double left = 1;
    for (int i = 0; i < alternatives.size(); i++) {
      String stage = alternatives.get(i);
      if (!before(stage).equals(before(alternatives.get(0))) || unless.containsKey(stage)) {
        throw where.error(
            stage + " must be in one choice only, among stages that follow the same ones.");
      }
      double share = chance.getOrDefault(stage, Math.max(0, 1 - stated) / (double) unstated);
      chance.put(stage, i == alternatives.size() - 1 || share >= left ? 1 : share / left);
      unless.put(stage, new LinkedHashSet<>(alternatives.subList(0, i)));
      left -= share;
    }
  }

  /** Lists a stage after all that it depends on. The trail holds those that are waiting for it. */
  private void order(String stage, List<String> trail) {
    if (trail.contains(stage)) {
      List<String> cycle = new ArrayList<>(trail.subList(trail.indexOf(stage), trail.size()));
      cycle.add(stage);
      Collections.reverse(cycle);
      throw paths.error(name + " has a cycle: " + String.join(" > ", cycle) + ".");
    }
    if (!ordered.contains(stage)) {
      trail.add(stage);
      before(stage).forEach(earlier -> order(earlier, trail));
      unless.getOrDefault(stage, Set.of()).forEach(other -> order(other, trail));
      trail.remove(stage);
      ordered.add(stage);
    }
  }

  /** Its stages, each after those that lead to it. */
  List<String> stageNames() {
    return ordered;
  }

  Application application(List<String> allStages) {
    List<Application.Step> steps =
        ordered.stream()
            .map(
                stage ->
                    new Application.Step(
                        allStages.indexOf(stage),
                        stages.latency(stage, name, settings.find(key("inputSize"))),
                        bits(before(stage)),
                        chance.getOrDefault(stage, 1.0),
                        bits(unless.getOrDefault(stage, Set.of()))))
            .toList();
    Setting sla = required("slaMs", "2000");
    var application =
        new Application(
            name,
            Math.round(1000 * sla.number(0.001, Measurements.MAX_MS)),
            settings.find(key("share")).map(share -> share.number(1e-6, 1e9)).orElse(1.0),
            steps);
    if (application.slaMicros() < application.unloadedMicros()) {
      throw sla.error(
          "that SLA is below the unloaded latency of %s: a lone request takes %s ms."
              .formatted(name, (double) application.unloadedMicros() / 1000));
    }
    return application;
  }

  private int bits(Set<String> some) {
    return some.stream().mapToInt(stage -> 1 << ordered.indexOf(stage)).sum();
  }

  private Set<String> before(String stage) {
    return Objects.requireNonNull(after.get(stage));
  }

  private String key(String field) {
    return SECTION + name + "." + field;
  }

  private Setting required(String field, String example) {
    return settings
        .find(key(field))
        .orElseThrow(
            () ->
                new InputException(
                    "%s: %s is missing. Add it, as in %s: %s."
                        .formatted(
                            settings.under(key("")).get(0).place(), key(field), field, example)));
  }
}
