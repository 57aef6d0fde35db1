package slotwise.experiment.log;

import java.util.List;
import java.util.Optional;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.hpc.GuardedLayout;
import slotwise.env.Workloads;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.observe.Layout;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.eval.hpc.LogMetrics;
import slotwise.eval.hpc.LogTestbed;
import slotwise.eval.optimum.OptimumBound;
import slotwise.experiment.jobs.JobView;
import slotwise.experiment.jobs.JobsExperiment;
import slotwise.experiment.verdict.Findings;
import slotwise.experiment.verdict.Judge;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.rollout.TrainingTask;

/** An experiment whose workloads are parts of one job log. */
public record LogExperiment(
    PreparedLog log,
    LogTestbed testbed,
    Workloads<Jobset> workloads,
    ClusterLayout layout,
    GuardSetting guard,
    TrainingConfig training,
    String teacher,
    SiteRules rules)
    implements JobsExperiment<LogMetrics> {

  @Override
  public TrainingTask<ClusterState, Jobset> task(Layout<ClusterState> seenAs, Workers workers) {
    return new TrainingTask<>(
        () -> new LogSimulator(log.cluster(), testbed.objective()),
        seenAs,
        workloads,
        teachers(workers));
  }

  @Override
  public List<Contender<ClusterState>> tunedRules(List<String> names, Workers workers) {
    return names.stream().map(rules::contender).toList();
  }

  @Override
  public List<String> baselines() {
    return rules.baselines();
  }

  @Override
  public ClusterLayout layoutOf(String name, SavedPolicy policy) {
    return JobsExperiment.super.layoutOf(name, guarded(policy));
  }

  @Override
  public Contender<ClusterState> learned(String name, SavedPolicy policy) {
    return JobsExperiment.super.learned(name, guarded(policy));
  }

  @Override
  public String howItActs(SavedPolicy policy) {
    return JobsExperiment.super.howItActs(policy)
        + (policy.layout() instanceof GuardedLayout own ? ", and " + own.guard().inWords() : "");
  }

  @Override
  public Findings findings(
      Judge<LogMetrics> judge, List<Jobset> jobsets, Optional<OptimumBound> optimum) {
    return LogFindings.of(
        judge,
        testbed.objective(),
        log,
        new SiteFindings(rules, judge.comparison(), jobsets.get(0)));
  }

  @Override
  public String amount(int resource, int units) {
    return LogAmounts.inWords(log, resource, units);
  }

  /** A log has no horizon, and some very long jobs, so a replay looks past nine jobs in ten. */
  @Override
  public JobView view() {
    return new JobView(
        (log.cluster().nodes().isEmpty()
                ? "A job log, replayed on one pool of "
                : "A job log, replayed on nodes and drawn as the sum of their ")
            + String.join(", ", log.cluster().resources()),
        true,
        jobs -> "The log",
        durations -> durations[durations.length * 9 / 10]);
  }

  /** Hours or none in the config take the place of the policy's own guard. */
  private SavedPolicy guarded(SavedPolicy policy) {
    return policy.layout() instanceof GuardedLayout own && !guard.equals(GuardSetting.AUTO)
        ? policy.withLayout(own.withGuard(guard))
        : policy;
  }
}
