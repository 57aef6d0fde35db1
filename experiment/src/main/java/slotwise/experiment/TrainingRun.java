package slotwise.experiment;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.io.WholeFile;
import slotwise.env.observe.Layout;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.experiment.TrainingResult.Ending;
import slotwise.experiment.code.UserCode;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.config.WorkloadKeys;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.kind.EvaluationSet;
import slotwise.experiment.kind.Experiment;
import slotwise.experiment.result.Json;
import slotwise.train.Checkpoint;
import slotwise.train.DeviceChoice;
import slotwise.train.Progress;
import slotwise.train.Trainer;
import slotwise.train.ValidationResult;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.rollout.TrainingTask;
import slotwise.train.run.PolicyMetadata;
import slotwise.train.run.RunFolder;
import slotwise.train.run.RunRecorder;

/** One run of training and its final test. Bad input is refused before it needs a folder. */
record TrainingRun<S, W, R, M>(
    EnvironmentKind<S, R, M> kind,
    Config config,
    Experiment<S, W, R, M> experiment,
    TrainingTask<S, W> task,
    Optional<SavedPolicy> start,
    DeviceChoice device,
    Workers workers) {
  static final String START = "The policy to start from";

  static <S, R, M> TrainingRun<S, ?, R, M> of(
      EnvironmentKind<S, R, M> kind,
      Config config,
      Optional<SavedPolicy> start,
      DeviceChoice.Request request,
      Workers workers) {
    requireUnseenTest(config);
    return of(kind, config, kind.experiment(config), start, request, workers);
  }

  static void requireUnseenTest(Config config) {
    if (config.evaluatesWholeFile()) {
      throw config.error(
          WorkloadKeys.PART,
          "train is judged on jobs that it has not seen. Use it with eval only.");
    }
  }

  private static <S, W, R, M> TrainingRun<S, W, R, M> of(
      EnvironmentKind<S, R, M> kind,
      Config config,
      Experiment<S, W, R, M> experiment,
      Optional<SavedPolicy> start,
      DeviceChoice.Request request,
      Workers workers) {
    TrainingTask<S, W> task = taskFrom(start, experiment, workers);
    TrainingKeys.checkedSize(config, task.layout(), experiment.training().hidden());
    // A rule that does not compile is refused now, and not after training.
    experiment.baselines().stream().filter(UserCode::isName).forEach(experiment.user()::rule);
    DeviceChoice device = DeviceChoice.of(request, task.layout(), experiment.training().hidden());
    TrainingMemory.check(config, task, experiment.training(), device, workers.count());
    return new TrainingRun<>(kind, config, experiment, task, start, device, workers);
  }

  /** Finding the policy to start from may itself take some training. */
  TrainingRun<S, W, R, M> withDefaultStart() {
    Optional<SavedPolicy> first = start.or(experiment::defaultStart);
    return new TrainingRun<>(
        kind,
        config,
        experiment,
        start.isPresent() || first.isEmpty() ? task : taskFrom(first, experiment, workers),
        first,
        device,
        workers);
  }

  private static <S, W> TrainingTask<S, W> taskFrom(
      Optional<SavedPolicy> start, Experiment<S, W, ?, ?> experiment, Workers workers) {
    if (start.isEmpty()) {
      return experiment.task(workers);
    }
    Layout<S> plain = experiment.layoutOf(START, start.get());
    return experiment
        .task(plain, workers)
        .seenAs(start.get().withInputs(experiment.allExtraInputs()).fullLayout(plain));
  }

  /** Refuses mended features for which the folder's network has too many weights, or too few. */
  void checkFeaturesOf(RunFolder folder) {
    experiment
        .user()
        .features()
        .ifPresent(own -> folder.latestPolicy().ifPresent(last -> last.withInputs(List.of(own))));
  }

  TrainingResult trainAndTest(
      RunFolder folder,
      double timeLimit,
      TrainingListener listener,
      String policyName,
      boolean findsBaseline)
      throws IOException {
    TrainingConfig training = experiment.training().forCostsTimes(experiment.costScale(workers));
    var recorder =
        new RunRecorder(
            folder,
            new PolicyMetadata(
                task.layout(),
                experiment.window(),
                training,
                config.withoutFolders().toYaml(),
                experiment.workloads().fingerprint(),
                TrainedTraits.of(experiment),
                config.code().stream()
                    .collect(Collectors.toMap(UserCode::name, UserCode::sha256))));
    listener.onStart(folder.path(), training.totalIterations(), device);
    List<Contender<S>> rules =
        findsBaseline ? experiment.rules(experiment.baselines(), workers) : List.of();
    ValidationBaseline.of(experiment, rules, task.validator(), workers)
        .ifPresent(listener::onBaseline);
    Checkpoint end;
    Ending ending;
    try (var trainer = new Trainer<>(task, training, device.devices(), workers)) {
      start.ifPresent(
          policy -> trainer.startFrom(policy.withInputs(experiment.allExtraInputs()).parameters()));
      // A mended cost or feature gives other scores, and the best must be chosen among like ones.
      Optional<Checkpoint> saved =
          config.code().isEmpty() ? recorder.saved() : recorder.saved().map(trainer::revalidated);
      end = trainer.train(saved, new Watcher(recorder, listener, System.nanoTime(), timeLimit));
      boolean isEarly = end.last().validation().iteration() < training.totalIterations();
      ending =
          !trainer.hasEnded(end) ? Ending.PAUSED : isEarly ? Ending.STOPPED_EARLY : Ending.COMPLETE;
    }
    ValidationResult best = end.bestSoFar().validation();
    listener.onEnd(ending, best);
    var result =
        new TrainingResult(
            folder.path(),
            ending,
            training.totalIterations(),
            end.last().validation(),
            best,
            device,
            test(policyName, folder.bestPolicy(), rules));
    WholeFile.writeString(folder.summary(), Json.text(result.summary()));
    return result;
  }

  private EvaluationResult<M> test(String name, Path policy, List<Contender<S>> tunedRules) {
    return Evaluation.of(kind, config)
        .policy(name, PolicyFile.read(policy))
        .withCharts()
        .afterTraining(tunedRules)
        .run(EvaluationSet.onTest(experiment), workers);
  }

  private record Watcher(
      RunRecorder recorder, TrainingListener listener, long startNanos, double timeLimit)
      implements Trainer.Listener {
    @Override
    public void onIteration(Progress progress) {
      recorder.add(progress);
      listener.onProgress(progress);
    }

    @Override
    public void onCheckpoint(Checkpoint checkpoint) {
      recorder.save(checkpoint);
    }

    @Override
    public boolean wantsPause() {
      return (System.nanoTime() - startNanos) / 1e9 >= timeLimit;
    }
  }
}
