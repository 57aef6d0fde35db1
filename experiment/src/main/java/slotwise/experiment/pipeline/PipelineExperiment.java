package slotwise.experiment.pipeline;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.pipeline.PipelineRules;
import slotwise.env.cluster.Window;
import slotwise.env.observe.Layout;
import slotwise.env.observe.RowLayout;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.PacedLayout;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.RequestWorkloads;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.ScalingSimulator;
import slotwise.env.pipeline.TracedRequests;
import slotwise.eval.Contender;
import slotwise.eval.Evaluator;
import slotwise.eval.Workers;
import slotwise.eval.optimum.OptimumBound;
import slotwise.eval.pipeline.PipelineMetrics;
import slotwise.eval.pipeline.PipelineTestbed;
import slotwise.experiment.kind.Experiment;
import slotwise.experiment.kind.UserParts;
import slotwise.experiment.verdict.Findings;
import slotwise.experiment.verdict.Judge;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.learner.LinearTerm;
import slotwise.train.rollout.TrainingTask;

/** An experiment on requests that are batched through shared stages. */
public record PipelineExperiment(
    PipelineTestbed testbed,
    RequestWorkloads workloads,
    RowLayout<PipelineState> layout,
    TrainingConfig training,
    List<String> baselines,
    PipelineRules.Options rules,
    UserParts<PipelineState> user)
    implements Experiment<PipelineState, Requests, BatchSchedule, PipelineMetrics> {

  public PipelineSpec spec() {
    return testbed.spec();
  }

  @Override
  public RowLayout<PipelineState> layoutOf(String name, SavedPolicy policy) {
    return PipelineConfig.layoutOf(policy)
        .orElseThrow(
            () ->
                Experiment.unsuited(name, "it schedules a cluster's jobs, and knows no pipelines"));
  }

  @Override
  public Optional<Window> window() {
    return Optional.empty();
  }

  @Override
  public TrainingTask<PipelineState, Requests> task(Layout<PipelineState> seenAs, Workers workers) {

    var task =
        new TrainingTask<>(
            ScalingSimulator.of(spec(), seenAs),
            seenAs,
            workloads,
            () -> PipelineRules.teacher(spec()));
    return seenAs instanceof PacedLayout
        ? task.startingAs(new LinearTerm(PacedLayout.startingRule()))
        : task;
  }

  @Override
  public List<Contender<PipelineState>> tunedRules(List<String> names, Workers workers) {
    List<Requests> tuning = workloads.tuning(PipelineTestbed.TUNING_REQUESTS);
    return names.stream().map(name -> testbed.tunedRule(name, rules, tuning, workers)).toList();
  }

  /** Each episode is played on as many instances as it asks for. */
  @Override
  public double totalCost(Contender<PipelineState> rule, List<Requests> episodes, Workers workers) {
    return episodes.stream()
        .collect(Collectors.groupingBy(Requests::instanceFactor))
        .entrySet()
        .stream()
        .mapToDouble(
            same ->
                new Evaluator<>(
                        new PipelineTestbed(spec().withInstancesTimes(same.getKey())), workers)
                    .totalCost(rule.policies(), same.getValue()))
        .sum();
  }

  @Override
  public Findings findings(
      Judge<PipelineMetrics> judge, List<Requests> episodes, Optional<OptimumBound> optimum) {
    double speed = workloads instanceof TracedRequests traced ? traced.speed() : 1;
    return PipelineFindings.of(judge, spec(), episodes, speed);
  }

  @Override
  public PipelineCharts newCharts(
      List<Contender<PipelineState>> contenders, List<Requests> episodes) {
    return new PipelineCharts(spec(), contenders, episodes);
  }
}
