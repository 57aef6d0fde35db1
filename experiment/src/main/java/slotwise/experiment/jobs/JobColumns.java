package slotwise.experiment.jobs;

import slotwise.env.cluster.Objective;
import slotwise.eval.Comparison;
import slotwise.eval.jobs.JobMetrics;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Comparisons;
import slotwise.experiment.result.Fields;

/** The columns of {@link JobMetrics}, which clusters and logs share. */
public final class JobColumns {
  private JobColumns() {}

  public static void add(Columns<JobMetrics> columns) {
    columns.add("jobs", JobMetrics::jobs);
    columns.add("meanSlowdown", JobMetrics::meanSlowdown).shown("slowdown", "mean", 3);
    columns.add("p95Slowdown", JobMetrics::p95Slowdown).shown("", "p95", 1);
    columns.add("p99Slowdown", JobMetrics::p99Slowdown).shown("", "p99", 1);
    columns.add("meanBoundedSlowdown", JobMetrics::meanBoundedSlowdown);
    columns
        .add("meanCompletionTime", JobMetrics::meanCompletionTime)
        .shown("completion", "mean", 2);
    columns.add("p99CompletionTime", JobMetrics::p99CompletionTime);
    columns.add("maxWait", JobMetrics::maxWait).shown("longest", "wait", 0);
    columns.add("utilisation", JobMetrics::utilisation).shownAsPercent("", "utilisation", 1);
    // With one tenant or one machine, the index is 1 under every policy.
    columns
        .add("tenantFairness", JobMetrics::tenantFairness)
        .shown("fair to", "tenants", 3)
        .explained(
            "Fair to tenants is 1 if the jobs of every tenant (owner) have the same mean slowdown, and lower the more these differ (Jain's index).")
        .onlyIfAny(index -> index < 1);
    columns
        .add("machineFairness", JobMetrics::machineFairness)
        .shown("fair to", "machines", 3)
        .explained(
            "Fair to machines is 1 if jobs have the same mean completion time on every machine that is used, and lower the more these differ.")
        .onlyIfAny(index -> index < 1);
  }

  /** The fields that come before the results in the data. */
  public static Fields header(Comparison<?> comparison, Objective objective, int jobsets) {
    return new Fields()
        .with("objective", objective.name())
        .with("jobsets", jobsets)
        .with("bestBaseline", Comparisons.bestBaseline(comparison));
  }
}
