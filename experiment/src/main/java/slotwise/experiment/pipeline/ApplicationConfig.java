package slotwise.experiment.pipeline;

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
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.Setting;

/** Reads one application: its paths through the stages, its branches and its SLA. */
final class ApplicationConfig {
  private static final double ROUNDING = 0.011;

  private final Config config;
  private final String name;
  private final StageConfig stages;
  private final Setting paths;

  /** For each stage, in the order of writing, those that lead to it. */
  private final Map<String, Set<String>> after = new LinkedHashMap<>();

  private final Map<String, Double> chance = new HashMap<>();
  private final Map<String, Set<String>> unless = new HashMap<>();
  private final List<String> ordered = new ArrayList<>();

  ApplicationConfig(Config config, String name, StageConfig stages) {
    this.config = config;
    this.name = name;
    this.stages = stages;
    paths = required(PipelineKeys.PATHS, "IMC > NLU > QA");
    paths.items().forEach(this::addPath);
    if (after.isEmpty() || after.size() > Application.MAX_STEPS) {
      throw paths.error("must pass through 1 to " + Application.MAX_STEPS + " stages.");
    }
    String chances = PipelineKeys.CHANCE.named(name, "").name();
    for (Setting setting : config.under(chances)) {
      String stage = branch(setting.key().substring(chances.length()), setting);
      chance.put(stage, PipelineKeys.CHANCE.type().read(setting));
    }
    Setting choices = config.setting(PipelineKeys.ONE_OF.named(name));
    choices.items().forEach(choice -> addChoice(choice, choices));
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
                        stages.latency(
                            stage, name, config.find(PipelineKeys.INPUT_SIZE.named(name))),
                        bits(before(stage)),
                        chance.getOrDefault(stage, 1.0),
                        bits(unless.getOrDefault(stage, Set.of()))))
            .toList();
    Setting sla = required(PipelineKeys.SLA_MS, "2000");
    var application =
        new Application(
            name,
            Math.round(1000 * config.get(PipelineKeys.SLA_MS.named(name))),
            config.get(PipelineKeys.SHARE.named(name)),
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

  private Setting required(Key<?> declared, String example) {
    Key<?> key = declared.named(name);
    if (config.find(key).isEmpty()) {
      String entry = "applications." + name + ".";
      String field = key.name().substring(entry.length());
      throw new InputException(
          "%s: %s is missing. Add it, as in %s: %s."
              .formatted(config.under(entry).get(0).place(), key, field, example));
    }
    return config.setting(key);
  }
}
