package slotwise.experiment.kind;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.RuleInfo;
import slotwise.env.observe.Layout;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.ConfigSchema;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.result.Summary;

/**
 * All that Slotwise knows of one kind of environment. Training, evaluation, sweeps, reports and the
 * command line reach an environment only through this.
 *
 * @param <S> the state that a policy sees
 * @param <R> the schedule of one episode
 * @param <M> the metrics of one policy
 */
public interface EnvironmentKind<S, R, M> {
  /** Its config keys and bundled configs. */
  ConfigSchema schema();

  /** The keys that describe the system and the goal, to whose values a policy gets used. */
  default List<Key<?>> conditions() {
    return List.of();
  }

  /** Says which of its keys have no effect in a config. */
  UnusedKeys.Finder unusedKeys();

  /** Its built-in rules. */
  List<RuleInfo> rules();

  default boolean isRule(String name) {
    return rules().stream().anyMatch(rule -> rule.name().equals(name));
  }

  /** The rules' names, for a message. */
  default String ruleNames() {
    return rules().stream().map(RuleInfo::name).collect(Collectors.joining(", "));
  }

  /** How a rule that a user wrote is loaded and checked. */
  UserRules<S> userRules();

  /** Checks the config in full, and reads its files. */
  Experiment<S, ?, R, M> experiment(Config config);

  /** What to evaluate on: the config's test workloads, or those of a file. */
  EvaluationSet<S, ?, R, M> evaluationSet(Config config, Optional<Path> workload);

  /** The config to train with, where the workload calls for other defaults than the kind's own. */
  default Config withRecipe(Config config) {
    return config;
  }

  /** What the config's learners see in training, and so must also see in this evaluation. */
  default Layout<S> agentLayout(String name, Config config, Experiment<S, ?, ?, ?> tested) {
    return tested.fullLayout();
  }

  /** The config with the network of a policy that is to be fine-tuned. */
  Config withNetworkOf(Config config, SavedPolicy policy);

  /** Its schedules as rows. */
  ScheduleTable<R> scheduleTable();

  /** What the config's workload file holds, if this kind can say. */
  default Optional<Summary> inspect(Config config) {
    return Optional.empty();
  }
}
