package slotwise.experiment.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.cluster.Objective;
import slotwise.env.io.TableReader;
import slotwise.env.objective.DeadlineMisses;
import slotwise.env.objective.Objectives;
import slotwise.env.objective.WaitLimit;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobColumn;
import slotwise.eval.jobs.JobMetrics;
import slotwise.eval.jobs.ObjectiveMetrics;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Numbers;

/**
 * What the findings of clusters and logs say of the objective, and of the jobs' further columns.
 */
public final class ObjectiveColumns {
  /** Every table shows these, if the jobs have what they need. */
  private static final Set<String> SHOWN_ANYWAY =
      Set.of("slowdown", "completionTime", "boundedSlowdown", "weightedSlowdown", "deadlineMisses");

  private static final String PRIORITY = "priority";

  private ObjectiveColumns() {}

  /** Adds nothing for jobs without weights or deadlines under a plain objective. */
  public static void add(Columns<JobMetrics> all, Objective objective, ColumnNames jobs) {
    Columns<ObjectiveMetrics> columns = all.of(JobMetrics::objective);
    Objective base = WaitLimit.baseOf(objective);
    if (!Objectives.isPlain(objective)) {
      columns.add("score", ObjectiveMetrics::score);
    }
    if (objective instanceof WaitLimit limit) {
      columns
          .add(ObjectiveMetrics::score)
          .shown("score with", "penalty", 3)
          .explained(
              "The score is the %s plus a mean penalty. A job that waits longer than the limit is charged %s times its wait divided by the limit."
                  .formatted(base.scoreName(), Numbers.significant(limit.penalty(), 3)));
      columns
          .add("overWaitLimit", one -> one.overWaitLimit().orElseThrow())
          .shown("jobs over", "wait limit", 0);
      columns.add("scoreWithoutPenalty", ObjectiveMetrics::withoutPenalty);
    }
    if (!SHOWN_ANYWAY.contains(base.name())) {
      columns.add(ObjectiveMetrics::withoutPenalty).shown("", base.scoreName(), 3);
    }
    if (jobs.has(JobColumn.WEIGHT)) {
      columns
          .add("meanWeightedSlowdown", ObjectiveMetrics::meanWeightedSlowdown)
          .shown("weighted", "slowdown", 3);
    }
    if (jobs.has(JobColumn.DEADLINE)) {
      columns
          .add("deadlineMisses", ObjectiveMetrics::deadlineMisses)
          .shownAsPercent("deadlines", "missed", 2);
    }
  }

  /** Whether people read the score as a percentage. With a penalty added, it is none. */
  public static boolean isShare(Objective objective) {
    return objective instanceof DeadlineMisses;
  }

  /** A score as a sentence gives it. */
  public static DoubleFunction<String> inWords(Objective objective, int decimals) {
    return isShare(objective)
        ? share -> Numbers.percent(share, 2)
        : score -> Numbers.fixed(score, decimals);
  }

  /** Names the further columns of a job file that play no part in the score. */
  public static List<String> notes(Objective objective, ColumnNames jobs) {
    return notes(
        objective,
        jobs,
        name -> true,
        "give it as a column named weight, and choose the objective weightedSlowdown");
  }

  /** A log has many columns that nobody expects to count, so only three are named. */
  public static List<String> notesOfLog(Objective objective, ColumnNames jobs) {
    return notes(
        objective,
        jobs,
        Set.of(JobColumn.WEIGHT.name(), JobColumn.DEADLINE.name(), PRIORITY)::contains,
        "set columns.weight=priority and objective=weightedBoundedSlowdown");
  }

  private static List<String> notes(
      Objective objective, ColumnNames jobs, Predicate<String> isNamed, String toWeigh) {
    List<String> notes = new ArrayList<>();
    objective
        .columns()
        .map(
            read ->
                jobs.usable().stream()
                    .filter(name -> isNamed.test(name) && !read.contains(JobColumn.named(name)))
                    .toList())
        .filter(unread -> !unread.isEmpty())
        .ifPresent(
            unread ->
                notes.add(
                    "The objective %s does not read the jobs' %s.%s"
                        .formatted(
                            objective.name(),
                            listed(unread),
                            unread.contains(PRIORITY) && !jobs.has(JobColumn.WEIGHT)
                                ? " To make a priority count, " + toWeigh + "."
                                : "")));
    List<String> unusable = jobs.problems().keySet().stream().filter(isNamed).toList();
    if (!unusable.isEmpty()) {
      notes.add(
          "Nothing can read the jobs' %s, since not every cell there is a usable number."
              .formatted(listed(unusable)));
    }
    return notes;
  }

  /** What inspect says of a file's further columns. */
  public static List<String> inspected(ColumnNames jobs) {
    List<String> lines = new ArrayList<>();
    List<String> known =
        Stream.of(JobColumn.WEIGHT, JobColumn.DEADLINE).map(JobColumn::name).toList();
    List<String> others = jobs.usable().stream().filter(name -> !known.contains(name)).toList();
    if (!others.isEmpty()) {
      lines.add(
          "The numbers in the %s are kept for your own objective, rules and features. Nothing built in reads them."
              .formatted(listed(others)));
    }
    known.stream()
        .map(jobs.problems()::get)
        .filter(Objects::nonNull)
        .forEach(problem -> lines.add("No objective can use this column yet: " + problem));
    return lines;
  }

  private static String listed(List<String> names) {
    return (names.size() == 1 ? "column " : "columns ")
        + names.stream().map(TableReader::quote).collect(Collectors.joining(", "));
  }
}
