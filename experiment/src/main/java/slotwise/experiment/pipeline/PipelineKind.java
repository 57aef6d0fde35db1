package slotwise.experiment.pipeline;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.RuleInfo;
import slotwise.agent.rules.pipeline.PipelineRules;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.Measurements;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.TracedRequests;
import slotwise.eval.pipeline.PipelineMetrics;
import slotwise.eval.pipeline.PipelineTestbed;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.ConfigSchema;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.kind.EvaluationSet;
import slotwise.experiment.kind.ScheduleTable;
import slotwise.experiment.kind.UserParts;
import slotwise.experiment.kind.UserRules;
import slotwise.experiment.result.Summary;
import slotwise.train.algorithm.TrainingConfig;

/** Requests that are batched through shared stages. */
public final class PipelineKind
    implements EnvironmentKind<PipelineState, BatchSchedule, PipelineMetrics> {
  @Override
  public ConfigSchema schema() {
    return PipelineKeys.SCHEMA;
  }

  @Override
  public List<Key<?>> conditions() {
    return List.of(
        PipelineKeys.STAGE_LATENCY,
        PipelineKeys.STAGE_MAX_BATCH,
        PipelineKeys.PATHS,
        PipelineKeys.SLA_MS,
        PipelineKeys.SHARE,
        PipelineKeys.DROPPING,
        PipelineKeys.TRUE_TIME_FACTOR,
        PipelineKeys.NOISE);
  }

  @Override
  public UnusedKeys.Finder unusedKeys() {
    return UnusedPipelineKeys::find;
  }

  @Override
  public List<RuleInfo> rules() {
    return PipelineRules.describe();
  }

  @Override
  public UserRules<PipelineState> userRules() {
    return new UserRules<>(
        PipelineState.class, state -> Integer.MAX_VALUE, "an action from Dispatch");
  }

  @Override
  public PipelineExperiment experiment(Config config) {
    TrainingConfig training = TrainingKeys.read(config);
    PipelineSpec spec = PipelineConfig.spec(config);
    return new PipelineExperiment(
        new PipelineTestbed(spec),
        PipelineConfig.workloads(config, spec),
        TrainingKeys.checkedSize(config, PipelineConfig.layout(config), training.hidden()),
        training,
        config.get(PipelineKeys.BASELINES),
        PipelineConfig.rules(config),
        new UserParts<>(config, userRules()));
  }

  @Override
  public EvaluationSet<PipelineState, Requests, BatchSchedule, PipelineMetrics> evaluationSet(
      Config config, Optional<Path> workload) {
    PipelineExperiment experiment = experiment(workload.map(config::withWorkload).orElse(config));
    return config.evaluatesWholeFile() && experiment.workloads() instanceof TracedRequests traced
        ? new EvaluationSet<>(experiment, traced.all(), Optional.of(traced::fingerprint))
        : EvaluationSet.onTest(experiment);
  }

  @Override
  public Config withNetworkOf(Config config, SavedPolicy policy) {
    return PipelineConfig.withNetworkOf(config, policy);
  }

  @Override
  public ScheduleTable<BatchSchedule> scheduleTable() {
    return new BatchRows();
  }

  @Override
  public Optional<Summary> inspect(Config config) {
    return config
        .workloadFile()
        .map(
            file ->
                Measurements.recognises(file)
                    ? PipelineInputs.of(Measurements.read(file).fits())
                    : PipelineInputs.of(PipelineConfig.trace(config, PipelineConfig.spec(config))));
  }
}
