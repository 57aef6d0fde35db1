package slotwise.cli.experiment;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.pipeline.PipelineRules;
import slotwise.cli.output.BatchCsv;
import slotwise.cli.output.Findings;
import slotwise.cli.output.PipelineFindings;
import slotwise.cli.report.pipeline.PipelineCharts;
import slotwise.env.cluster.Window;
import slotwise.env.observe.Layout;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.PipelineLayout;
import slotwise.env.pipeline.PipelineSimulator;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.RequestWorkloads;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.TracedRequests;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.eval.pipeline.PipelineEvaluator;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.pipeline.PipelineConfig;
import slotwise.experiment.pipeline.PipelineKeys;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.rollout.TrainingTask;

/** An experiment on requests that are batched through shared stages. */
public record PipelineExperiment(
    PipelineSpec spec,
    RequestWorkloads workloads,
    PipelineLayout layout,
    TrainingConfig recipe,
    List<String> baselines,
    PipelineRules.Options rules)
    implements ScheduledExperiment<PipelineState, Requests, BatchSchedule> {

  public static PipelineExperiment of(Config settings) {
    TrainingConfig recipe = TrainingKeys.read(settings);
    PipelineSpec spec = PipelineConfig.spec(settings);
    return new PipelineExperiment(
        spec,
        PipelineConfig.workloads(settings, spec),
        TrainingKeys.checkedSize(settings, new PipelineLayout(), recipe.hidden()),
        recipe,
        settings.get(PipelineKeys.BASELINES),
        PipelineConfig.rules(settings));
  }

  static EvaluationSet<PipelineState, Requests> trial(Config settings) {
    PipelineExperiment experiment = of(settings);
    return settings.evaluatesWholeFile() && experiment.workloads() instanceof TracedRequests traced
        ? new EvaluationSet<>(experiment, traced.all(), Optional.of(traced::fingerprint))
        : EvaluationSet.onTest(experiment);
  }

  @Override
  public PipelineLayout layoutOf(String name, SavedPolicy policy) {
    if (policy.layout() instanceof PipelineLayout own) {
      return own;
    }
    throw Experiment.unsuited(name, "it schedules a cluster's jobs, and knows no pipelines");
  }

  @Override
  public Optional<Window> window() {
    return Optional.empty();
  }

  @Override
  public TrainingTask<PipelineState, Requests> problem(
      Layout<PipelineState> seenAs, Workers workers) {
    return new TrainingTask<>(
        () -> PipelineSimulator.forReturns(spec),
        seenAs,
        workloads,
        () -> PipelineRules.teacher(spec));
  }

  @Override
  public boolean isRule(String name) {
    return PipelineRules.NAMES.contains(name);
  }

  @Override
  public String ruleNames() {
    return String.join(", ", PipelineRules.NAMES);
  }

  @Override
  public List<Contender<PipelineState>> tunedRules(List<String> names, Workers workers) {
    List<Requests> training = workloads.tuning(PipelineEvaluator.TUNING_REQUESTS);
    return names.stream().map(name -> evaluator(workers).tunedRule(name, rules, training)).toList();
  }

  @Override
  public Contender<PipelineState> userRule(String file) throws IOException {
    return UserRule.load(
        file, PipelineState.class, state -> Integer.MAX_VALUE, "an action from Dispatch");
  }

  public PipelineEvaluator evaluator(Workers workers) {
    return new PipelineEvaluator(spec, workers);
  }

  @Override
  public PipelineCharts newExhibits(
      List<Contender<PipelineState>> contenders, List<Requests> episodes) {
    return new PipelineCharts(spec, contenders, episodes);
  }

  @Override
  public Findings writeSchedules(
      Path file, Function<BiConsumer<String, List<BatchSchedule>>, Findings> compare) {
    return BatchCsv.write(file, compare);
  }

  @Override
  public PipelineFindings compare(
      List<Contender<PipelineState>> contenders,
      List<Requests> episodes,
      BiConsumer<String, List<BatchSchedule>> onSchedules,
      Workers workers) {
    return new PipelineFindings(
        evaluator(workers).compare(contenders, episodes, onSchedules),
        workloads instanceof TracedRequests traced ? traced.speed() : 1);
  }
}
