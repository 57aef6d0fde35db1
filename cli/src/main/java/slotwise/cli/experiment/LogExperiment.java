package slotwise.cli.experiment;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.LogLayout;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.cli.output.LogFindings;
import slotwise.env.Workloads;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogWorkloads;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.workload.Jobset;
import slotwise.eval.Comparison;
import slotwise.eval.Contender;
import slotwise.eval.GuardTuner;
import slotwise.eval.LogFigures;
import slotwise.eval.LogReport;
import slotwise.eval.Workers;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.log.LogConfig;
import slotwise.experiment.log.LogKeys;
import slotwise.train.algorithm.TrainingConfig;

/** An experiment whose workloads are parts of one job log. */
public record LogExperiment(
    PreparedLog replay,
    Objective objective,
    Workloads<Jobset> workloads,
    ClusterLayout layout,
    TrainingConfig recipe,
    String teacher,
    List<String> baselines)
    implements JobsExperiment {
  public static LogExperiment of(Config settings) {
    TrainingConfig recipe = TrainingKeys.read(settings);
    Objective objective = settings.get(LogKeys.OBJECTIVE);
    int window = settings.get(LogKeys.WINDOW);
    List<String> baselines = settings.get(LogKeys.BASELINES);
    PreparedLog replay = LogConfig.replay(settings);
    return new LogExperiment(
        replay,
        objective,
        new LogWorkloads(replay, window),
        TrainingKeys.checkedSize(
            settings, LogConfig.layout(settings, replay.cluster()), recipe.hidden()),
        recipe,
        settings.get(LogKeys.IMITATE),
        baselines);
  }

  static EvaluationSet<ClusterState, Jobset> trial(Config settings) {
    LogExperiment experiment = of(settings);
    if (!settings.evaluatesWholeFile()) {
      return EvaluationSet.onTest(experiment);
    }
    Jobset all = experiment.replay().jobs();
    return new EvaluationSet<>(
        experiment,
        List.of(all.slice(0, all.size())),
        Optional.of(experiment.workloads()::fingerprint));
  }

  @Override
  public HpcCluster cluster() {
    return replay.cluster();
  }

  @Override
  public boolean isRule(String name) {
    return LogRules.isRule(name);
  }

  @Override
  public String ruleNames() {
    return LogRules.NAMES_IN_BRIEF;
  }

  @Override
  public List<Contender<ClusterState>> tunedRules(List<String> names, Workers workers) {
    var tuner =
        new GuardTuner(
            cluster(),
            objective,
            replay.scale(),
            workloads.tuning(GuardTuner.JOBS).get(0),
            workers);
    return names.stream().map(tuner::tunedRule).toList();
  }

  @Override
  public String howItActs(SavedPolicy policy) {
    int guardHours = policy.layout() instanceof LogLayout log ? log.guardHours() : 0;
    return JobsExperiment.super.howItActs(policy)
        + (guardHours == 0
            ? ", unguarded"
            : ", and gives the oldest job a deadline of "
                + guardHours
                + " h, or more in a backlog");
  }

  @Override
  public LogFindings compare(
      List<Contender<ClusterState>> contenders,
      List<Jobset> jobsets,
      BiConsumer<String, List<Schedule>> onSchedules,
      Workers workers) {
    Map<String, LogFigures> figures = new HashMap<>();
    BiConsumer<String, List<Schedule>> measure =
        (name, schedules) ->
            figures.put(
                name, new LogFigures(schedules.get(0), cluster(), replay.scale(), objective));
    Comparison comparison =
        evaluator(workers).compare(contenders, jobsets, onSchedules.andThen(measure));
    return new LogFindings(comparison, new LogReport(replay, figures));
  }
}
