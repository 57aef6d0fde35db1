package slotwise.cli.config;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.network.Selection;
import slotwise.agent.rules.DiegoOptions;
import slotwise.agent.rules.LogRules;
import slotwise.agent.rules.RandomChoice;
import slotwise.agent.rules.Rules;
import slotwise.env.InputException;
import slotwise.env.Workloads;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.LogLayout;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.log.Replay;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;
import slotwise.eval.Carryover;
import slotwise.eval.Comparison;
import slotwise.eval.Contender;
import slotwise.eval.Evaluator;
import slotwise.eval.GuardTuner;
import slotwise.eval.LogFigures;
import slotwise.eval.LogReport;
import slotwise.eval.Tuner;
import slotwise.eval.Workers;
import slotwise.train.Problem;
import slotwise.train.Recipe;

/**
 * A config that has been checked in full.
 *
 * @param teacher the rule that a warm start imitates
 * @param replay the log that the workloads are parts of, if the config replays one
 */
public record Experiment(
    ClusterSpec cluster,
    Objective objective,
    Workloads<Jobset> workloads,
    ClusterLayout layout,
    Recipe recipe,
    String teacher,
    List<String> baselines,
    DiegoOptions diego,
    Optional<Replay> replay) {
  public static Experiment of(Settings settings) {
    if (settings.replaysLog()) {
      return LogConfig.experiment(settings);
    }
    return of(
        settings,
        settings.workloadFile().map(file -> JobFile.read(file, ClusterConfig.cluster(settings))));
  }

  static Experiment of(Settings settings, Optional<JobFile> file) {
    ClusterSpec cluster = ClusterConfig.cluster(settings);
    Recipe recipe = RecipeConfig.recipe(settings);
    ClusterLayout layout = RecipeConfig.layout(settings, cluster, recipe.hidden());
    layout
        .whyUnsuited(cluster)
        .ifPresent(
            reason -> {
              throw settings.get("network.type").error(reason + ". Use scorer.");
            });
    return new Experiment(
        cluster,
        settings.get("objective").choice(Objective.class),
        WorkloadConfig.workloads(settings, cluster, file),
        layout,
        recipe,
        settings.get("train.imitate").oneOf(Rules.MEMORYLESS),
        settings.get("eval.baselines").someOf(Rules.NAMES),
        DiegoConfig.options(settings),
        Optional.empty());
  }

  /** What the trainer sees of it. The teacher is made only if the recipe imitates. */
  public Problem<ClusterState, Jobset> problem(Workers workers) {
    if (replay.isEmpty()) {
      checkBaselines();
    }
    Supplier<Policy<ClusterState>> teachers =
        recipe.imitationIterations() == 0
            ? RandomChoice::new
            : tunedRules(List.of(teacher), workers).get(0).policies();
    Carryover carryover = carryover(workers);
    return new Problem<>(
        () ->
            recipe.imitationIterations() == 0
                ? ClusterSimulator.forNetworks(cluster, objective)
                : new ClusterSimulator(cluster, objective),
        layout,
        workloads,
        teachers,
        carryover::warm,
        carryover.tickCost());
  }

  /** A discounted return looks too little ahead to see an episode's end, so it needs none. */
  private Carryover carryover(Workers workers) {
    if (!workloads.cutsTrainingShort() || recipe.discount() < 1) {
      return Carryover.NONE;
    }
    Supplier<Policy<ClusterState>> rule = tunedRules(List.of("tetris"), workers).get(0).policies();
    return Carryover.of(evaluator(workers).schedule(rule, workloads.tuning(Tuner.JOBS)), objective);
  }

  /** The same experiment with a saved policy's way of seeing the cluster, to fine-tune it. */
  public Experiment continuing(String name, SavedPolicy policy) {
    requireSuited(name, policy);
    return new Experiment(
        cluster, objective, workloads, policy.layout(), recipe, teacher, baselines, diego, replay);
  }

  /** A baseline that cannot run is refused before training, not after it. */
  private void checkBaselines() {
    List<Jobset> training = workloads.tuning(Tuner.JOBS);
    baselines.forEach(name -> Rules.variants(name, cluster, training, diego));
  }

  public Evaluator evaluator(Workers workers) {
    return new Evaluator(cluster, objective, workers);
  }

  public boolean isRule(String name) {
    return replay.isPresent() ? LogRules.isRule(name) : Rules.NAMES.contains(name);
  }

  /** The rules that can run here, for a message. */
  public String ruleNames() {
    return replay.isPresent() ? LogRules.NAMES_IN_BRIEF : String.join(", ", Rules.NAMES);
  }

  /** Runs the contenders, and passes each one's schedules to {@code onSchedules} with its name. */
  public Comparison compare(
      List<Contender<ClusterState>> contenders,
      List<Jobset> jobsets,
      BiConsumer<String, List<Schedule>> onSchedules,
      Workers workers) {
    if (replay.isEmpty()) {
      return evaluator(workers).compare(contenders, jobsets, onSchedules);
    }
    Map<String, LogFigures> figures = new HashMap<>();
    BiConsumer<String, List<Schedule>> measure =
        (name, schedules) ->
            figures.put(
                name, new LogFigures(schedules.get(0), cluster, replay.get().scale(), objective));
    return evaluator(workers)
        .compare(contenders, jobsets, onSchedules.andThen(measure))
        .withLog(new LogReport(replay.get(), figures));
  }

  /** The named rules, each tuned on this experiment's training workloads. */
  public List<Contender<ClusterState>> tunedRules(List<String> names, Workers workers) {
    if (replay.isPresent()) {
      var tuner =
          new GuardTuner(
              cluster,
              objective,
              replay.get().scale(),
              workloads.tuning(GuardTuner.JOBS).get(0),
              workers);
      return names.stream().map(tuner::tunedRule).toList();
    }
    List<Jobset> training = workloads.tuning(Tuner.JOBS);
    return names.stream().map(name -> evaluator(workers).tunedRule(name, training, diego)).toList();
  }

  private void requireSuited(String name, SavedPolicy policy) {
    Optional<String> reason = policy.layout().whyUnsuited(cluster);
    if (reason.isPresent()) {
      throw new InputException(
          name
              + " does not suit this config: "
              + reason.get()
              + ". Use a config that matches, or train a new policy.");
    }
  }

  /** Refuses a policy unless its observations suit this cluster. */
  public Contender<ClusterState> learned(String name, SavedPolicy policy) {
    requireSuited(name, policy);
    return new Contender<>(name, true, howItActs(policy), policy.policies());
  }

  private static String howItActs(SavedPolicy policy) {
    String selection =
        policy.selection() == Selection.SAMPLE
            ? "samples its actions"
            : "takes its likeliest action";
    if (policy.layout() instanceof LogLayout log) {
      return selection
          + (log.guardHours() == 0
              ? ", unguarded"
              : ", and gives the oldest job a deadline of "
                  + log.guardHours()
                  + " h, or more in a backlog");
    }
    return selection;
  }
}
