package slotwise.experiment.log;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import slotwise.agent.Policy;
import slotwise.agent.file.Origin;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.hpc.GuardedLayout;
import slotwise.agent.hpc.LogLayout;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.agent.hpc.scorer.ForecastLayout;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Selection;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Window;
import slotwise.env.hpc.LogEnvironment;
import slotwise.env.hpc.LogWorkloads;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.hpc.SyntheticLog;
import slotwise.env.log.Resource;
import slotwise.env.observe.Layout;
import slotwise.env.workload.Jobset;
import slotwise.eval.Workers;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.config.WorkloadKeys;
import slotwise.experiment.jobs.ObjectiveKeys;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.learner.LinearTerm;
import slotwise.train.log.BusyWindows;
import slotwise.train.log.LogFitness;
import slotwise.train.log.LogValidator;
import slotwise.train.log.PredictorTraining;
import slotwise.train.rollout.TrainingTask;

/**
 * How a log's config trains a policy.
 *
 * @param fresh how a new network sees the cluster
 * @param configYaml the config as a policy may carry it to other people
 */
public record LogTraining(
    LogWorkloads workloads,
    Objective objective,
    TrainingConfig config,
    GuardedLayout fresh,
    Start start,
    String configYaml) {
  /** What training begins with. */
  public enum Start {
    /** The policy that comes with Slotwise, and its predictor. */
    PRETRAINED,
    /**
     * A predictor that is first trained on these logs, and a network that acts as the forecast
     * rule.
     */
    RULE
  }

  /** The layouts that can be trained, by their names in a config. */
  public enum NetworkType {
    FORECAST_SCORER,
    LOG_SCORER
  }

  private static final Pattern CONFIG_FILE = Pattern.compile("(?i)\\.ya?ml$");

  static LogTraining of(Config config, PreparedLog tested) {
    TrainingConfig training = TrainingKeys.read(config);
    GuardSetting guard = LogKeys.guardOf(config);
    List<String> resources = tested.cluster().resources();
    GuardedLayout fresh =
        config.get(LogKeys.NETWORK_TYPE) == NetworkType.LOG_SCORER
            ? new LogLayout(resources, guard.hours())
            : new ForecastLayout(resources, guard, PretrainedPolicy.predictor());
    Objective objective = ObjectiveKeys.read(config);
    List<PreparedLog> logs = logs(config, tested);
    for (PreparedLog log : logs) {
      ObjectiveKeys.requireColumns(
          config,
          objective,
          log.jobs().columns(),
          column ->
              "Each log must be a table with that column. If it has another name, give that as columns.%s."
                  .formatted(column.name()));
    }
    return new LogTraining(
        new LogWorkloads(logs, config.get(LogKeys.WINDOW), ObjectiveKeys.readsColumns(config)),
        objective,
        training,
        TrainingKeys.checkedSize(config, fresh, training.hidden()),
        config.get(LogKeys.START),
        config.withoutFolders().toYaml());
  }

  TrainingTask<ClusterState, Jobset> task(
      Layout<ClusterState> layout, Supplier<Policy<ClusterState>> teachers, Workers workers) {
    Supplier<LogEnvironment> environments = () -> new LogEnvironment(workloads, objective);
    if (!(layout instanceof ForecastLayout forecast)) {
      return new TrainingTask<>(environments, layout, workloads, teachers);
    }
    var windows = new BusyWindows(workloads);
    return new TrainingTask<>(environments, layout, windows, teachers)
        .startingAs(new LinearTerm(forecast.startingRule()))
        .judgedBy(() -> new LogFitness(windows, objective))
        .validatedBy(new LogValidator(workloads, objective, start == Start.PRETRAINED, workers));
  }

  Optional<SavedPolicy> firstPolicy(Optional<Window> window) {
    if (!(fresh instanceof ForecastLayout layout)) {
      return Optional.empty();
    }
    if (start == Start.RULE) {
      Predictor predictor = PredictorTraining.train(workloads, config.seed());
      var architecture = Architecture.of(layout, config.hidden());
      return Optional.of(
          new SavedPolicy(
              new ForecastLayout(layout.resources(), layout.guard(), predictor),
              window,
              config.hidden(),
              Selection.ARGMAX,
              new Origin(
                  configYaml,
                  config.seed(),
                  0,
                  0,
                  0,
                  workloads.fingerprint(),
                  null,
                  Map.of(),
                  Map.of()),
              new LinearTerm(layout.startingRule())
                  .planted(
                      architecture, config.initialisation().draw(architecture, config.seed()))));
    }
    SavedPolicy pretrained = PretrainedPolicy.POLICY;
    if (!pretrained.hidden().equals(config.hidden())) {
      throw new InputException(
          "%s is %s, but training starts from the pretrained policy, which has %s. Add --set %s=rule to train a new network."
              .formatted(TrainingKeys.HIDDEN, config.hidden(), pretrained.hidden(), LogKeys.START));
    }
    return Optional.of(pretrained.withLayout(layout));
  }

  /** The tested log, then the config's other ones, then the made-up ones. */
  private static List<PreparedLog> logs(Config config, PreparedLog tested) {
    List<PreparedLog> logs = new ArrayList<>(List.of(tested));
    for (String name : config.namesIn(WorkloadKeys.OTHER_FILE.section())) {
      config
          .get(WorkloadKeys.OTHER_FILE.named(name))
          .map(file -> LogConfig.replay(configOf(file, config)))
          .ifPresent(logs::add);
    }
    for (int number = 1; number <= config.get(LogKeys.SYNTHETIC_LOGS); number++) {
      logs.add(
          PreparedLog.of(
              SyntheticLog.variation(number),
              Map.of(Resource.CPU, SyntheticLog.PROCESSORS),
              config.get(LogKeys.ESTIMATES),
              PreparedLog.TooLarge.REFUSE));
    }
    return logs;
  }

  private static Config configOf(Path file, Config config) {
    if (!CONFIG_FILE.matcher(file.toString()).find()) {
      return config.withWorkload(file);
    }
    Config own = config.loadOther(file);
    if (!own.schema().equals(config.schema()) || own.workloadFile().isEmpty()) {
      throw new InputException(
          "%s must say 'base: %s', and name its log in %s."
              .formatted(file, LogKeys.ROOT, WorkloadKeys.FILE));
    }
    return own;
  }
}
