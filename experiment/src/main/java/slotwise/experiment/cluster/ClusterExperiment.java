package slotwise.experiment.cluster;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import slotwise.agent.rules.RandomChoice;
import slotwise.agent.rules.Rules;
import slotwise.agent.rules.TightFit;
import slotwise.agent.rules.diego.DiegoOptions;
import slotwise.env.InputException;
import slotwise.env.Workloads;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.objective.Objectives;
import slotwise.env.objective.WaitLimit;
import slotwise.env.observe.ExtraInputs;
import slotwise.env.observe.Layout;
import slotwise.env.packing.PackingLayout;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;
import slotwise.eval.Evaluator;
import slotwise.eval.Tuner;
import slotwise.eval.Workers;
import slotwise.eval.cluster.ClusterMetrics;
import slotwise.eval.cluster.ClusterTestbed;
import slotwise.eval.optimum.Optimum;
import slotwise.eval.optimum.OptimumBound;
import slotwise.experiment.code.CheckedCost;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.jobs.JobView;
import slotwise.experiment.jobs.JobsExperiment;
import slotwise.experiment.jobs.JobsKind;
import slotwise.experiment.jobs.ObjectiveKeys;
import slotwise.experiment.kind.UserParts;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.verdict.Findings;
import slotwise.experiment.verdict.Judge;
import slotwise.train.algorithm.AlgorithmName;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.rollout.TrainingTask;
import slotwise.train.rollout.Validator;

/** An experiment on jobsets, generated or from a job file, on one machine or many. */
public record ClusterExperiment(
    ClusterTestbed testbed,
    Workloads<Jobset> workloads,
    ClusterLayout layout,
    TrainingConfig training,
    String teacher,
    List<String> baselines,
    DiegoOptions diego,
    UserParts<ClusterState> user)
    implements JobsExperiment<ClusterMetrics> {
  private static final int LONG_TUNING_FACTOR = 8;

  static ClusterExperiment of(Config config, Optional<JobFile> file, Optional<JobFile> tested) {
    ClusterSpec cluster = ClusterConfig.cluster(config);
    TrainingConfig training = TrainingKeys.read(config);
    Workloads<Jobset> workloads = WorkloadConfig.workloads(config, cluster, file, tested);
    ClusterLayout layout = ClusterConfig.layout(config, cluster, workloads, training.hidden());
    Optional<String> reason = layout.whyUnsuited(cluster);
    if (reason.isPresent()) {
      throw config.error(ClusterKeys.NETWORK_TYPE, reason.get() + ". Use scorer.");
    }
    return new ClusterExperiment(
        new ClusterTestbed(cluster, ObjectiveKeys.read(config)),
        workloads,
        layout,
        training,
        config.get(ClusterKeys.IMITATE),
        config.get(ClusterKeys.BASELINES),
        DiegoConfig.options(config),
        new UserParts<>(config, JobsKind.USER_RULES));
  }

  public ClusterSpec cluster() {
    return testbed.cluster();
  }

  /** The task may train on a small model of the cluster. */
  @Override
  public Supplier<ClusterSimulator> environments() {
    return () -> ClusterSimulator.forNetworks(cluster(), testbed.objective());
  }

  /** A baseline that cannot run is refused here, before training, and not after it. */
  @Override
  public TrainingTask<ClusterState, Jobset> task(Layout<ClusterState> seenAs, Workers workers) {
    List<Jobset> tuning = tuning();
    baselines.stream()
        .filter(Rules.NAMES::contains)
        .forEach(name -> Rules.variants(name, cluster(), tuning, diego));

    var task =
        new TrainingTask<ClusterState, Jobset>(
            () ->
                training.imitates()
                    ? new ClusterSimulator(cluster(), testbed.objective())
                    : ClusterSimulator.forNetworks(cluster(), testbed.objective()),
            seenAs,
            workloads,
            teachers(workers));
    if (!(seenAs instanceof PackingLayout)) {
      return validated(task, testbed, workers);
    }
    var rule = (TightFit) testbed.tunedRule("tight-fit", tuning, diego, workers).policies().get();
    return PackingTask.of(task, testbed, rule, tuning, workers);
  }

  /**
   * A user's cost may be in any unit. It is weighed against slowdown, job by job, under two rules.
   */
  @Override
  public double costScale(Workers workers) {
    Objective objective = WaitLimit.baseOf(testbed.objective());
    if (!(objective instanceof CheckedCost) || training.algorithm() != AlgorithmName.REINFORCE) {
      return 1;
    }
    var evaluator = new Evaluator<>(testbed, workers);
    List<Jobset> jobsets = workloads.tuning(Tuner.JOBS);
    List<Schedule> poor = evaluator.schedule(RandomChoice::new, jobsets);
    List<Schedule> good =
        evaluator.schedule(tunedRules(List.of("sjf"), workers).get(0).policies(), jobsets);
    double scale = difference(objective, poor, good) / difference(Objective.SLOWDOWN, poor, good);
    return scale > 0 && Double.isFinite(scale) ? scale : 1;
  }

  private static double difference(Objective objective, List<Schedule> one, List<Schedule> other) {
    double[] first = objective.costs(one);
    double[] second = objective.costs(other);
    return IntStream.range(0, first.length)
        .mapToDouble(job -> Math.abs(first[job] - second[job]))
        .sum();
  }

  /** A percentile is one of all validation jobs together, and no mean over their jobsets. */
  static TrainingTask<ClusterState, Jobset> validated(
      TrainingTask<ClusterState, Jobset> task, ClusterTestbed testbed, Workers workers) {
    if (testbed.objective().isMean()) {
      return task;
    }
    List<Jobset> validation = task.workloads().validation();
    var evaluator = new Evaluator<>(testbed, workers);
    return task.validatedBy(
        (candidate, start) ->
            new Validator.Outcome(
                testbed.objective().score(evaluator.schedule(candidate, validation)), true));
  }

  @Override
  public List<ExtraInputs<ClusterState>> extraInputs() {
    return List.copyOf(testbed.stakes(() -> workloads.tuning(Tuner.JOBS)));
  }

  /**
   * One long jobset says little, since a few busy periods make up its cost. A pool plays many
   * quickly.
   */
  private List<Jobset> tuning() {
    List<Jobset> usual = workloads.tuning(Tuner.JOBS);
    int more = LONG_TUNING_FACTOR / cluster().machines().size();
    return usual.size() < LONG_TUNING_FACTOR && more > 1
        ? workloads.tuning(more * Tuner.JOBS)
        : usual;
  }

  @Override
  public List<Contender<ClusterState>> tunedRules(List<String> names, Workers workers) {
    List<Jobset> tuning = tuning();
    return names.stream().map(name -> testbed.tunedRule(name, tuning, diego, workers)).toList();
  }

  /** Shows a lie under optim with payments too. An infinite payment is then only a note. */
  @Override
  public List<Contender<ClusterState>> extraBaselines(
      List<String> names, Workers workers, Consumer<String> onMessage) {
    if (cluster().misreport().isEmpty() || !names.contains("optim")) {
      return List.of();
    }
    try {
      return tunedRules(
          Rules.PAID_OPTIM.stream().filter(name -> !names.contains(name)).toList(), workers);
    } catch (InputException e) {
      onMessage.accept("Note: optim is shown without payments, since " + e.getMessage());
      return List.of();
    }
  }

  @Override
  public Optimum newOptimumSearch(List<Jobset> jobsets) {
    if (!Objectives.isPlain(testbed.objective())) {
      throw new InputException(
          "--optimum is for the objectives slowdown, boundedSlowdown and completionTime, without a waitLimit. Leave it out here.");
    }
    Optimum.checkSize(cluster(), jobsets);
    return new Optimum(cluster(), testbed.objective(), jobsets.size());
  }

  @Override
  public Findings findings(
      Judge<ClusterMetrics> judge, List<Jobset> jobsets, Optional<OptimumBound> optimum) {
    return ClusterFindings.of(judge, testbed.objective(), jobsets, optimum);
  }

  @Override
  public JobView view() {
    int machines = cluster().machines().size();
    String where = machines == 1 ? "one pool of " : Numbers.fixed(machines, 0) + " machines with ";
    return new JobView(
        "Jobs on " + where + String.join(", ", cluster().resources()),
        false,
        jobs -> "Jobset " + jobs.id(),
        durations ->
            Math.min(cluster().horizon(), Math.max(20, 2L * durations[durations.length - 1])));
  }
}
