package slotwise.cli.experiment;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import slotwise.agent.rules.Rules;
import slotwise.agent.rules.diego.DiegoOptions;
import slotwise.cli.output.ClusterFindings;
import slotwise.env.InputException;
import slotwise.env.Workloads;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.observe.Layout;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;
import slotwise.eval.Comparison;
import slotwise.eval.Contender;
import slotwise.eval.Tuner;
import slotwise.eval.Workers;
import slotwise.eval.optimum.Optimum;
import slotwise.eval.optimum.OptimumBound;
import slotwise.experiment.cluster.ClusterConfig;
import slotwise.experiment.cluster.ClusterKeys;
import slotwise.experiment.cluster.DiegoConfig;
import slotwise.experiment.cluster.GeneratorFit;
import slotwise.experiment.cluster.WorkloadConfig;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.rollout.TrainingTask;

/** An experiment on jobsets, generated or from a job file, on one machine or many. */
public record ClusterExperiment(
    ClusterSpec cluster,
    Objective objective,
    Workloads<Jobset> workloads,
    ClusterLayout layout,
    TrainingConfig recipe,
    String teacher,
    List<String> baselines,
    DiegoOptions diego,
    Optional<OptimumSearch> search)
    implements JobsExperiment {
  public static ClusterExperiment of(Config settings) {
    return of(
        settings,
        settings.workloadFile().map(file -> JobFile.read(file, ClusterConfig.cluster(settings))));
  }

  private static ClusterExperiment of(Config settings, Optional<JobFile> file) {
    ClusterSpec cluster = ClusterConfig.cluster(settings);
    TrainingConfig recipe = TrainingKeys.read(settings);
    ClusterLayout layout = ClusterConfig.layout(settings, cluster, recipe.hidden());
    layout
        .whyUnsuited(cluster)
        .ifPresent(
            reason -> {
              throw settings.error(ClusterKeys.NETWORK_TYPE, reason + ". Use scorer.");
            });
    return new ClusterExperiment(
        cluster,
        settings.get(ClusterKeys.OBJECTIVE),
        WorkloadConfig.workloads(settings, cluster, file),
        layout,
        recipe,
        settings.get(ClusterKeys.IMITATE),
        settings.get(ClusterKeys.BASELINES),
        DiegoConfig.options(settings),
        Optional.empty());
  }

  /** A file of jobsets is evaluated whole, so rules are tuned on other jobs: the config's. */
  static EvaluationSet<ClusterState, Jobset> trial(Config settings, Path workload) {
    JobFile file = JobFile.read(workload, ClusterConfig.cluster(settings));
    if (!file.hasJobsets()) {
      return EvaluationSet.onTest(of(settings, Optional.of(file)));
    }
    return new EvaluationSet<>(
        of(settings.workloadFile().isPresent() ? settings : GeneratorFit.of(file, settings)),
        file.jobsets(),
        Optional.of(file::sha256));
  }

  /** A baseline that cannot run is refused here, before training, and not after it. */
  @Override
  public TrainingTask<ClusterState, Jobset> problem(Layout<ClusterState> seenAs, Workers workers) {
    List<Jobset> training = workloads.tuning(Tuner.JOBS);
    baselines.forEach(name -> Rules.variants(name, cluster, training, diego));
    return JobsExperiment.super.problem(seenAs, workers);
  }

  @Override
  public boolean isRule(String name) {
    return Rules.NAMES.contains(name);
  }

  @Override
  public String ruleNames() {
    return String.join(", ", Rules.NAMES);
  }

  @Override
  public List<Contender<ClusterState>> tunedRules(List<String> names, Workers workers) {
    List<Jobset> training = workloads.tuning(Tuner.JOBS);
    return names.stream().map(name -> evaluator(workers).tunedRule(name, training, diego)).toList();
  }

  /** Shows a lie under optim with payments too. An infinite payment is then only a note. */
  @Override
  public List<Contender<ClusterState>> companions(
      List<String> names, Workers workers, PrintWriter err) {
    if (cluster.misreport().isEmpty() || !names.contains("optim")) {
      return List.of();
    }
    try {
      return tunedRules(
          Rules.PAID_OPTIM.stream().filter(name -> !names.contains(name)).toList(), workers);
    } catch (InputException e) {
      err.println("Note: optim is shown without payments, since " + e.getMessage());
      return List.of();
    }
  }

  @Override
  public ClusterExperiment withOptimum(OptimumSearch asked, List<Jobset> jobsets) {
    Optimum.checkSize(cluster, jobsets);
    return new ClusterExperiment(
        cluster,
        objective,
        workloads,
        layout,
        recipe,
        teacher,
        baselines,
        diego,
        Optional.of(asked));
  }

  @Override
  public ClusterFindings compare(
      List<Contender<ClusterState>> contenders,
      List<Jobset> jobsets,
      BiConsumer<String, List<Schedule>> onSchedules,
      Workers workers) {
    if (search.isEmpty()) {
      return new ClusterFindings(evaluator(workers).compare(contenders, jobsets, onSchedules));
    }
    var optimum = new Optimum(cluster, objective, jobsets.size());
    Comparison comparison =
        evaluator(workers)
            .compare(
                contenders,
                jobsets,
                onSchedules.andThen((name, schedules) -> optimum.consider(schedules)));
    OptimumBound limit = search.get().run(optimum, workers);
    onSchedules.accept(Optimum.NAME, optimum.schedules());
    return new ClusterFindings(comparison, Optional.of(limit));
  }
}
