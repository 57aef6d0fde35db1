package slotwise.experiment.log;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.RuleInfo;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.log.JobLog;
import slotwise.env.log.LogOptions;
import slotwise.env.log.LogReader;
import slotwise.env.workload.Jobset;
import slotwise.eval.hpc.LogMetrics;
import slotwise.eval.hpc.LogTestbed;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.ConfigSchema;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.jobs.JobsKind;
import slotwise.experiment.jobs.ObjectiveKeys;
import slotwise.experiment.kind.EvaluationSet;
import slotwise.experiment.kind.UserParts;
import slotwise.experiment.result.Summary;

/** A real cluster's job log, replayed event by event. */
public final class LogKind implements JobsKind<LogMetrics> {
  @Override
  public ConfigSchema schema() {
    return LogKeys.SCHEMA;
  }

  @Override
  public List<Key<?>> conditions() {
    return List.of(ObjectiveKeys.OBJECTIVE, ObjectiveKeys.WAIT_LIMIT, LogKeys.ESTIMATES);
  }

  @Override
  public UnusedKeys.Finder unusedKeys() {
    return UnusedLogKeys::find;
  }

  @Override
  public List<RuleInfo> rules() {
    return LogRules.describe();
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
  public List<String> idsOf(Jobset jobs, int job) {
    return List.of(jobs.jobId(job).split(PreparedLog.BETWEEN_PARTS, -1));
  }

  @Override
  public LogExperiment experiment(Config config) {

    LogSite site = LogConfig.site(config);
    PreparedLog log = site.log();
    return new LogExperiment(
        log,
        new LogTestbed(log.cluster(), ObjectiveKeys.read(config), log.scale()),
        LogTraining.of(config, log),
        Optional.empty(),
        config.get(LogKeys.IMITATE),
        new SiteRules(config, site),
        new UserParts<>(config, userRules()));
  }

  @Override
  public EvaluationSet<ClusterState, Jobset, Schedule, LogMetrics> evaluationSet(
      Config config, Optional<Path> workload) {
    LogExperiment experiment = experiment(workload.map(config::withWorkload).orElse(config));
    Jobset all = experiment.log().jobs();
    return config.evaluatesWholeFile()
        ? new EvaluationSet<>(
            experiment,
            List.of(all.slice(0, all.size())),
            Optional.of(experiment.workloads()::fingerprint))
        : EvaluationSet.onTest(experiment);
  }

  @Override
  public Config withNetworkOf(Config config, SavedPolicy policy) {
    return LogConfig.withNetworkOf(config, policy);
  }

  @Override
  public Optional<Summary> inspect(Config config) {
    Optional<Path> jobsets =
        config
            .workloadFile()
            .filter(file -> config.get(LogKeys.FORMAT) == LogOptions.Format.AUTO)
            .filter(LogReader::holdsJobsets);
    if (jobsets.isPresent()) {
      return jobsets.map(JobsetSummary::of);
    }
    JobLog log = LogConfig.log(config);
    return Optional.of(LogSummary.of(log, LogConfig.capacity(config, log)));
  }
}
