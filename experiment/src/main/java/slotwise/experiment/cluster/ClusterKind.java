package slotwise.experiment.cluster;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.RuleInfo;
import slotwise.agent.rules.Rules;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Schedule;
import slotwise.env.observe.Layout;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;
import slotwise.eval.cluster.ClusterMetrics;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.ConfigSchema;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.jobs.JobsKind;
import slotwise.experiment.jobs.ObjectiveKeys;
import slotwise.experiment.kind.EvaluationSet;
import slotwise.experiment.kind.Experiment;

/** Jobs on a simulated cluster of one machine or many, generated or from a job file. */
public final class ClusterKind implements JobsKind<ClusterMetrics> {
  @Override
  public ConfigSchema schema() {
    return ClusterKeys.SCHEMA;
  }

  @Override
  public List<Key<?>> conditions() {
    return List.of(
        ObjectiveKeys.OBJECTIVE,
        ObjectiveKeys.WAIT_LIMIT,
        ClusterKeys.CAPACITY,
        ClusterKeys.COPIES,
        ClusterKeys.SLOTS,
        ClusterKeys.GROUP_COUNT,
        ClusterKeys.GROUP_CAPACITY,
        ClusterKeys.GROUP_SPEED,
        ClusterKeys.MISREPORT_SPEED,
        ClusterKeys.MISREPORT_CAPACITY);
  }

  @Override
  public UnusedKeys.Finder unusedKeys() {
    return UnusedClusterKeys::find;
  }

  @Override
  public List<RuleInfo> rules() {
    return Rules.describe();
  }

  @Override
  public ClusterExperiment experiment(Config config) {
    return experiment(config, ownFile(config), List.of());
  }

  /** A file of jobsets is evaluated whole, so rules are tuned on other jobs: the config's. */
  @Override
  public EvaluationSet<ClusterState, Jobset, Schedule, ClusterMetrics> evaluationSet(
      Config config, Optional<Path> workload) {
    if (workload.isEmpty()) {
      return EvaluationSet.onTest(experiment(config));
    }
    JobFile file = ClusterConfig.read(workload.get(), config);
    if (!file.hasJobsets()) {
      return EvaluationSet.onTest(experiment(config, Optional.of(file), List.of()));
    }
    return new EvaluationSet<>(
        experiment(
            config.workloadFile().isPresent() ? config : GeneratorFit.of(file, config),
            ownFile(config),
            List.of(file)),
        file.jobsets(),
        Optional.of(file::sha256));
  }

  @Override
  public Config withRecipe(Config config) {
    return SteadyRecipe.over(config);
  }

  /** Features are scaled to the config's own jobs, even where a file of others is tested. */
  @Override
  public Layout<ClusterState> agentLayout(
      String name, Config config, Experiment<ClusterState, ?, ?, ?> tested) {
    ClusterExperiment own = experiment(withRecipe(config));
    Optional<String> reason = own.layout().whyUnsuited(((ClusterExperiment) tested).cluster());
    if (reason.isPresent()) {
      throw Experiment.unsuited(name, reason.get());
    }
    return own.fullLayout();
  }

  @Override
  public Config withNetworkOf(Config config, SavedPolicy policy) {
    return ClusterConfig.withNetworkOf(config, policy);
  }

  /** The cluster must also be able to run the jobs of the other files. */
  private static ClusterExperiment experiment(
      Config config, Optional<JobFile> file, List<JobFile> others) {
    List<JobFile> all = Stream.concat(file.stream(), others.stream()).toList();
    return ClusterExperiment.of(
        ClusterConfig.withHorizonFor(all, config), file, others.stream().findFirst());
  }

  private static Optional<JobFile> ownFile(Config config) {
    return config.workloadFile().map(file -> ClusterConfig.read(file, config));
  }
}
