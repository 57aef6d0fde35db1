package slotwise.experiment.jobs;

import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import slotwise.env.InputException;
import slotwise.env.cluster.Objective;
import slotwise.env.objective.Objectives;
import slotwise.env.objective.WaitLimit;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobColumn;
import slotwise.experiment.code.CheckedCost;
import slotwise.experiment.code.UserCode;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.config.ValueType;

/** The keys that say what is minimised, which clusters and logs share. */
public final class ObjectiveKeys {
  private static final double USUAL_PENALTY = 100;
  private static final double PENALTY_IN_LIMITS = 10;

  private static final ValueType<String> NAME =
      ValueType.of(
          "one of " + Objectives.NAMES_IN_WORDS,
          value ->
              Objectives.named(value.text())
                  .orElseThrow(
                      () -> value.error("the choices are " + Objectives.NAMES_IN_WORDS + "."))
                  .name());

  public static final Key<String> OBJECTIVE =
      new Key<>(
          "objective",
          "slowdown",
          ValueType.orCode(NAME),
          "What is minimised. Slowdown is a job's time in the system divided by its duration. A weighted objective multiplies each job's cost by its weight.");

  public static final Key<Optional<Integer>> WAIT_LIMIT =
      new Key<>(
          "waitLimit",
          "none",
          ValueType.whole(1, 1_000_000_000).or("none"),
          "A job that waits longer than this many ticks is charged a penalty, whatever the objective.");

  public static final Key<Optional<Double>> WAIT_PENALTY =
      new Key<>(
          "waitPenalty",
          "auto",
          ValueType.number(0.000001, 1e12).or("auto"),
          "Such a job is charged this much, times its wait divided by the limit. auto is 100, or ten times the limit if the objective is a completion time.");

  private ObjectiveKeys() {}

  public static Objective read(Config config) {
    String name = config.get(OBJECTIVE);
    Objective base =
        UserCode.isName(name)
            ? new CheckedCost(config.code(name))
            : Objectives.named(name).orElseThrow();
    Optional<Integer> limit = config.get(WAIT_LIMIT);
    if (limit.isEmpty()) {
      return base;
    }
    boolean isTime =
        base.equals(Objective.COMPLETION_TIME) || base.equals(Objective.WEIGHTED_COMPLETION_TIME);
    return new WaitLimit(
        base,
        limit.get(),
        config.get(WAIT_PENALTY).orElse(isTime ? PENALTY_IN_LIMITS * limit.get() : USUAL_PENALTY));
  }

  /**
   * Refuses jobs that lack a column which the objective needs.
   *
   * @param advice says how to give jobs a column, in a sentence
   */
  public static void requireColumns(
      Config config, Objective objective, ColumnNames jobs, Function<JobColumn, String> advice) {
    for (JobColumn column : objective.columns().orElse(Set.of())) {
      String problem = jobs.problems().get(column.name());
      if (problem != null) {
        throw new InputException(problem);
      }
      if (!jobs.has(column)) {
        throw config.error(
            OBJECTIVE, "the jobs have no " + column.name() + ". " + advice.apply(column));
      }
    }
  }

  /** Whether a run depends on the further columns of its jobs, so that they must not change. */
  public static boolean readsColumns(Config config) {
    return Objectives.named(config.get(OBJECTIVE))
            .map(objective -> !objective.columns().orElseThrow().isEmpty())
            .orElse(true)
        || config.get(TrainingKeys.FEATURES).isPresent();
  }

  public static void findUnused(Config config, UnusedKeys unused) {
    if (config.get(WAIT_LIMIT).isEmpty()) {
      unused.add("waitLimit is none", WAIT_PENALTY);
    }
  }
}
