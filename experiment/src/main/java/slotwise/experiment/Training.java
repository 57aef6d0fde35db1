package slotwise.experiment;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.InputException;
import slotwise.eval.Workers;
import slotwise.experiment.code.CodeException;
import slotwise.experiment.code.JavaSource;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.config.Usage;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.kind.UserParts;
import slotwise.train.DeviceChoice;
import slotwise.train.learner.Nd4jRuntime;
import slotwise.train.run.RunFolder;

/**
 * Trains a policy in a run folder, and then tests it beside the config's baselines. It prints
 * nothing, and bad input gets an {@link InputException} before any folder is made.
 *
 * <pre>{@code
 * TrainingResult run =
 *     new Training()
 *         .listener(progress -> show(progress.iteration()))
 *         .start(Configs.load("deeprm"), Path.of("runs/demo"));
 * }</pre>
 */
public final class Training {
  private DeviceChoice.Request device = DeviceChoice.Request.AUTO;
  private int threads = Runtime.getRuntime().availableProcessors();
  private double timeLimit = Double.POSITIVE_INFINITY;
  private TrainingListener listener = progress -> {};
  private Optional<String> policyName = Optional.empty();
  private boolean findsBaseline;

  /** By default a GPU is used if there is one and the network is large enough to gain from it. */
  public Training device(DeviceChoice.Request request) {
    device = request;
    return this;
  }

  /** The default is all cores. Results do not depend on it. */
  public Training threads(int count) {
    threads = count;
    return this;
  }

  /** Pauses once training has taken this long. The run can then be resumed. */
  public Training timeLimitSeconds(double seconds) {
    if (!(seconds > 0)) {
      throw new InputException(
          "--time-limit is " + seconds + ", but must be a positive number of seconds.");
    }
    timeLimit = seconds;
    return this;
  }

  public Training listener(TrainingListener newListener) {
    listener = newListener;
    return this;
  }

  /** Before training, finds the best rule's validation score and tells the listener. */
  public Training withValidationBaseline() {
    findsBaseline = true;
    return this;
  }

  /** What the test calls the trained policy. The default is the end of its file's path. */
  public Training policyName(String name) {
    policyName = Optional.of(name);
    return this;
  }

  /** Trains a new network. The folder must be empty or not exist yet. */
  public TrainingResult start(Config config, Path folder) throws IOException {
    return start(config, Optional.empty(), folder);
  }

  /** Trains on from a policy, whose network takes the place of the config's. */
  public TrainingResult fineTune(SavedPolicy policy, Config config, Path folder)
      throws IOException {
    Config taken = Kinds.of(config).withNetworkOf(config, policy);
    UnusedKeys.refuse(
        config,
        "training starts from a policy, which keeps its own",
        setting ->
            !taken.holds(setting)
                || (config.isOption(setting)
                    && setting.key().equals(TrainingKeys.INITIALISATION.name())));
    new UserParts<>(config, Kinds.of(config).userRules()).checkFeatures(TrainingRun.START, policy);
    return start(config.over(taken.asSaved()), Optional.of(policy), folder);
  }

  /**
   * Goes on from the folder's checkpoint, and ends with the weights of an unbroken run. It runs any
   * Java files that the folder's config names.
   */
  public TrainingResult resume(Path folder) throws IOException {
    return resume(folder, sources -> sources.config(listener::onMessage));
  }

  /** The same with the run's config as it reads now, for when its input files have moved. */
  public TrainingResult resume(Path folder, Config config) throws IOException {
    return resume(folder, sources -> config);
  }

  /** Refuses any config that {@link #start(Config, Path)} would refuse, and trains nothing. */
  public void check(Config config) {
    UnusedKeys.throwFirst(unusedKeys(config));
  }

  /**
   * The same, but the refusals of keys that would have no effect are returned, by the keys' names.
   */
  public Map<String, InputException> unusedKeys(Config config) {
    try (var workers = new Workers(threads)) {
      return unusedKeys(newRun(config, Optional.empty(), workers));
    }
  }

  private TrainingRun<?, ?, ?, ?> newRun(
      Config config, Optional<SavedPolicy> from, Workers workers) {
    EnvironmentKind<?, ?, ?> kind = Kinds.of(config);
    return TrainingRun.of(kind, kind.withRecipe(config), from, device, workers);
  }

  private static Map<String, InputException> unusedKeys(TrainingRun<?, ?, ?, ?> run) {
    return UnusedKeys.in(
        run.config(), Usage.training(run.experiment().baselines()), Kinds.unusedKeys(run.config()));
  }

  private TrainingResult start(Config config, Optional<SavedPolicy> from, Path path)
      throws IOException {
    try (var workers = new Workers(threads)) {
      var run = newRun(config, from, workers);
      UnusedKeys.throwFirst(unusedKeys(run));
      Nd4jRuntime.checkCache();
      run = run.withDefaultStart();
      try (var folder =
          RunFolder.create(path, RunSources.filesOfNewRun(run.config()), run.start())) {
        return trainAndTest(run, folder);
      }
    }
  }

  private TrainingResult resume(Path path, Function<RunSources, Config> configOf)
      throws IOException {
    try (var workers = new Workers(threads);
        var folder = RunFolder.open(path)) {
      RunSources sources = RunSources.of(path);
      Config config = configOf.apply(sources);
      sources.check(config);
      TrainingRun<?, ?, ?, ?> run;
      try {
        run = TrainingRun.of(Kinds.of(config), config, folder.startPolicy(), device, workers);
      } catch (CodeException e) {
        throw mendable(e, config, folder);
      }
      run.checkFeaturesOf(folder);
      if (folder.isNew()) {
        Nd4jRuntime.checkCache();
        run = run.withDefaultStart();
        run.start().ifPresent(folder::keepStartPolicy);
      }
      sources.takeMended(config, listener::onMessage);
      return trainAndTest(run, folder);
    }
  }

  private TrainingResult trainAndTest(TrainingRun<?, ?, ?, ?> run, RunFolder folder)
      throws IOException {
    try {
      return run.trainAndTest(folder, timeLimit, listener, nameIn(folder), findsBaseline);
    } catch (CodeException e) {
      throw mendable(e, run.config(), folder);
    }
  }

  private static CodeException mendable(CodeException failure, Config config, RunFolder folder)
      throws IOException {
    RunSources.of(folder.path()).allowMending((JavaSource) config.code(failure.fileName()));
    return failure;
  }

  /** The name goes into files that users share, and a full path may name a person or a site. */
  private String nameIn(RunFolder folder) {
    Path file = folder.bestPolicy();
    int names = file.getNameCount();
    boolean isBelowHere = !file.isAbsolute() && !file.startsWith("..");
    return policyName.orElse(
        (isBelowHere ? file : file.subpath(Math.max(0, names - 2), names)).toString());
  }
}
