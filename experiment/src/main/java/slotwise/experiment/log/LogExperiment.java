package slotwise.experiment.log;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.hpc.GuardedLayout;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.agent.hpc.scorer.ForecastLayout;
import slotwise.agent.rules.Variant;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.LogWorkloads;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.observe.ExtraInputs;
import slotwise.env.observe.Layout;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;
import slotwise.eval.Evaluator;
import slotwise.eval.Trait;
import slotwise.eval.Tuner;
import slotwise.eval.Workers;
import slotwise.eval.hpc.Calibration;
import slotwise.eval.hpc.LogMetrics;
import slotwise.eval.hpc.LogTestbed;
import slotwise.eval.optimum.OptimumBound;
import slotwise.experiment.jobs.JobView;
import slotwise.experiment.jobs.JobsExperiment;
import slotwise.experiment.kind.UserParts;
import slotwise.experiment.verdict.Findings;
import slotwise.experiment.verdict.Judge;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.rollout.TrainingTask;

/**
 * An experiment that tests on part of one job log.
 *
 * @param predictor that of the first policy in the comparison which has one
 */
public record LogExperiment(
    PreparedLog log,
    LogTestbed testbed,
    LogTraining recipe,
    Optional<Predictor> predictor,
    String teacher,
    SiteRules rules,
    UserParts<ClusterState> user)
    implements JobsExperiment<LogMetrics> {

  @Override
  public LogWorkloads workloads() {
    return recipe.workloads();
  }

  @Override
  public ClusterLayout layout() {
    return recipe.fresh();
  }

  @Override
  public TrainingConfig training() {
    return recipe.config();
  }

  /** Those of the first jobset, on the cluster of its own log. */
  @Override
  public Map<Trait, Double> traitsOf(List<Jobset> jobsets) {
    PreparedLog own = workloads().logOf(jobsets.get(0));
    return new LogTestbed(own.cluster(), testbed.objective(), own.scale())
        .traits(jobsets.subList(0, 1));
  }

  @Override
  public List<ExtraInputs<ClusterState>> extraInputs() {
    return List.copyOf(testbed.stakes(() -> workloads().tuning(Tuner.JOBS)));
  }

  @Override
  public Optional<SavedPolicy> defaultStart() {
    return recipe.firstPolicy(window());
  }

  @Override
  public LogExperiment comparing(List<SavedPolicy> policies) {
    Optional<Predictor> first =
        policies.stream()
            .map(SavedPolicy::layout)
            .flatMap(
                layout ->
                    layout instanceof ForecastLayout own
                        ? Stream.of(own.predictor())
                        : Stream.empty())
            .findFirst();
    return new LogExperiment(log, testbed, recipe, first, teacher, rules, user);
  }

  @Override
  public TrainingTask<ClusterState, Jobset> task(Layout<ClusterState> seenAs, Workers workers) {
    return recipe.task(seenAs, teachers(workers), workers);
  }

  @Override
  public List<Contender<ClusterState>> tunedRules(List<String> names, Workers workers) {
    return names.stream().map(this::rule).toList();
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
    Findings findings =
        LogFindings.of(
            judge,
            testbed.objective(),
            log,
            new SiteFindings(rules, judge.comparison(), jobsets.get(0)));
    return predictor
        .map(
            own ->
                CalibrationFindings.addTo(
                    findings, Calibration.of(own, log.cluster(), jobsets.get(0))))
        .orElse(findings);
  }

  @Override
  public Findings withDeployment(
      Findings findings,
      List<Contender<ClusterState>> asked,
      List<Jobset> jobsets,
      Workers workers) {
    return rules
        .deployment()
        .map(site -> site.addTo(findings, asked, new Evaluator<>(testbed, workers), jobsets))
        .orElse(findings);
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
    GuardSetting guard = recipe.fresh().guard();
    return policy.layout() instanceof GuardedLayout own && !guard.equals(GuardSetting.AUTO)
        ? policy.withLayout(own.withGuard(guard))
        : policy;
  }

  private Contender<ClusterState> rule(String name) {
    if (!name.equals(LogRules.FORECAST) || predictor.isEmpty()) {
      return rules.contender(name);
    }
    Variant<ClusterState> rule = LogRules.forecast(predictor.get(), recipe.fresh().guard());
    return new Contender<>(name, false, rule.settings(), rule.policies());
  }
}
