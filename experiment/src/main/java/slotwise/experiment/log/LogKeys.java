package slotwise.experiment.log;

import static slotwise.experiment.config.TrainingKeys.ALGORITHM;
import static slotwise.experiment.config.TrainingKeys.BASELINE;
import static slotwise.experiment.config.TrainingKeys.BATCH_JOBS;
import static slotwise.experiment.config.TrainingKeys.DISCOUNT;
import static slotwise.experiment.config.TrainingKeys.ENTROPY_BONUS;
import static slotwise.experiment.config.TrainingKeys.FIXED_JOBSETS;
import static slotwise.experiment.config.TrainingKeys.HIDDEN;
import static slotwise.experiment.config.TrainingKeys.IMITATION_ITERATIONS;
import static slotwise.experiment.config.TrainingKeys.INITIALISATION;
import static slotwise.experiment.config.TrainingKeys.ITERATIONS;
import static slotwise.experiment.config.TrainingKeys.LEARNING_RATE;
import static slotwise.experiment.config.TrainingKeys.OPTIMISER;
import static slotwise.experiment.config.TrainingKeys.PERTURBATION;
import static slotwise.experiment.config.TrainingKeys.ROLLOUTS;
import static slotwise.experiment.config.TrainingKeys.SEED;
import static slotwise.experiment.config.TrainingKeys.SELECTION;
import static slotwise.experiment.config.TrainingKeys.STOP_AFTER;
import static slotwise.experiment.config.TrainingKeys.VALIDATE_EVERY;
import static slotwise.experiment.config.ValueType.NAMES;
import static slotwise.experiment.config.ValueType.TEXT;
import static slotwise.experiment.config.ValueType.choice;
import static slotwise.experiment.config.ValueType.someOf;
import static slotwise.experiment.config.ValueType.whole;

import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.io.Timestamps;
import slotwise.env.log.ColumnFormula;
import slotwise.env.log.LogField;
import slotwise.env.log.LogOptions;
import slotwise.env.log.Resource;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.ConfigSchema;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.KeyTable;
import slotwise.experiment.config.Setting;
import slotwise.experiment.config.ValueType;
import slotwise.experiment.config.WorkloadKeys;
import slotwise.experiment.jobs.ObjectiveKeys;

/** The keys of a config that replays a real cluster's job log. */
public final class LogKeys {
  /** The root config's name. Being a constant, it can be used without declaring all the keys. */
  public static final String ROOT = "hpc-log";

  private static final ValueType<List<String>> RULES =
      ValueType.of("a list of rules, each being " + LogRules.NAMES_IN_BRIEF, LogKeys::rules);
  private static final ValueType<String> RULE =
      ValueType.of(LogRules.NAMES_IN_BRIEF, LogKeys::rule);
  private static final ValueType<List<String>> RESOURCE_NAMES =
      someOf(Stream.of(Resource.values()).map(Resource::key).toList())
          .where(
              names -> !names.isEmpty() && !names.get(0).equals(Resource.MEMORY.key()),
              "must begin with cpu or gpu, in which a job's size is counted.");
  private static final ValueType<Integer> HOURS = whole(1, GuardSetting.MAX_HOURS);
  private static final ValueType<String> COLUMN = TEXT.describedAs("auto, none or a column");
  private static final String FORMULAS =
      "auto, none, a column, or a product such as num_gpu * gpu_milli / 1000";
  private static final ValueType<String> FORMULA =
      TEXT.describedAs(FORMULAS)
          .where(text -> ColumnFormula.parse(text).isPresent(), "must be " + FORMULAS + ".");

  private static final ValueType<String> ZONE =
      TEXT.describedAs("a zone such as Europe/Berlin")
          .where(
              name -> ZoneId.getAvailableZoneIds().contains(name),
              "must be a zone such as Europe/Berlin or UTC.");

  private static final KeyTable KEYS = new KeyTable();

  public static final Key<Optional<List<String>>> RESOURCES =
      KEYS.declare("cluster.resources", "auto", RESOURCE_NAMES.or("auto"))
          .help(
              "The resources that count, with cpu or gpu first. auto takes those that the log's jobs hold, as far as cluster.capacity goes.");
  public static final Key<Optional<List<String>>> CAPACITY =
      KEYS.declare("cluster.capacity", "auto", NAMES.describedAs("a list of amounts").or("auto"))
          .help(
              "The amount of each resource: whole CPUs and GPUs, and memory in MiB or as a size such as 16T. auto takes it from cluster.file, from an SWF header, or from the nodes or partitions that the log names.");

  static {
    KEYS.place(SiteKeys.FILE, SiteKeys.LAYOUT, SiteKeys.PLACEMENT, SiteKeys.ADD_NODES);
    KEYS.place(SiteKeys.SETTINGS, SiteKeys.SHARES, SiteKeys.QOS);
  }

  public static final Key<GuardSetting> GUARD_HOURS =
      KEYS.declare(
              "cluster.guardHours",
              "auto",
              ValueType.of("auto, none, or " + HOURS.allowed(), LogKeys::guard))
          .help(
              "Policies, forecast and the rules that end in -guard keep room for the oldest job to start within this many hours, so that no job starves. With auto, the deadline follows the longest wait that easy would have had so far, and a policy that was trained with fixed hours keeps them.");

  static {
    KEYS.place(
        ObjectiveKeys.OBJECTIVE
            .withDefault("boundedSlowdown")
            .withHelp(
                "What is minimised. Bounded slowdown is a job's time in the system divided by its run time, or by 10 seconds if that is more."),
        ObjectiveKeys.WAIT_LIMIT.withHelp(
            "A job that waits longer than this many seconds is charged a penalty, whatever the objective. If guardHours is auto, the guard keeps to the limit's whole hours."),
        ObjectiveKeys.WAIT_PENALTY);
    KEYS.place(
        WorkloadKeys.FILE.withHelp(
            "The log, relative to the config file, of up to 10 million rows. With none, a synthetic log is used."));
  }

  public static final Key<LogOptions.Format> FORMAT =
      KEYS.declare("log.format", "auto", choice(LogOptions.Format.class))
          .help(
              "The Standard Workload Format, Slurm's sacct output as text or JSON, any CSV, the accounting file of PBS or Torque, LSF or Grid Engine, or a Batsim workload. auto recognises it from the file.");
  public static final Key<Optional<List<String>>> HEADER =
      KEYS.declare("log.header", "none", NAMES.or("none"))
          .help("Names the columns of a file that has no header row.");
  public static final Key<Timestamps.Order> DATES =
      KEYS.declare("log.dates", "auto", choice(Timestamps.Order.class))
          .help("How to read a date such as 01/02/2024. auto takes the way that suits all dates.");
  public static final Key<Optional<String>> TIME_ZONE =
      KEYS.declare("log.timeZone", "none", ZONE.or("none"))
          .help("The zone of the dates that name none. With none, they are taken as UTC.");
  public static final Key<LogOptions.Processors> PROCESSORS =
      KEYS.declare("log.processors", "requested", choice(LogOptions.Processors.class))
          .help(
              "Whether an SWF job holds the CPUs that it requested (field 8), or the larger of those and the allocated ones (field 5).");
  public static final Key<PreparedLog.Estimates> ESTIMATES =
      KEYS.declare("log.estimates", "user", choice(PreparedLog.Estimates.class))
          .help(
              "Whether schedulers see the users' estimates of run times, the exact times, or none, in which case forecasts stand in.");
  public static final Key<PreparedLog.TooLarge> TOO_LARGE =
      KEYS.declare("log.tooLarge", "refuse", choice(PreparedLog.TooLarge.class))
          .help("Whether a job that is larger than the cluster is an error, or is skipped.");

  static {
    for (LogField field : LogField.values()) {
      KEYS.place(column(field));
    }
    KEYS.place(WorkloadKeys.OTHER_FILE);
  }

  public static final Key<LogTraining.NetworkType> NETWORK_TYPE =
      KEYS.declare("network.type", "forecastScorer", choice(LogTraining.NetworkType.class))
          .help(
              "forecastScorer sees the forecasts of a learned predictor. logScorer, the network of Slotwise 0.1, sees moving averages, and always starts from a rule.");

  static {
    KEYS.place(HIDDEN.withDefault("[8]"), INITIALISATION, SELECTION.withDefault("argmax"));
  }

  public static final Key<LogTraining.Start> START =
      KEYS.declare("train.start", "pretrained", choice(LogTraining.Start.class))
          .help(
              "pretrained fine-tunes the policy that comes with Slotwise, and keeps it unless validation shows a gain beyond chance. rule trains a new predictor, and then a new network that starts as the forecast rule.");
  public static final Key<Integer> SYNTHETIC_LOGS =
      KEYS.declare("train.syntheticLogs", "0", whole(0, 100))
          .help("How many made-up logs are trained on beside the real ones.");

  public static final Key<Integer> WINDOW =
      KEYS.declare("train.window", "5000", whole(2, 1_000_000))
          .help("The number of consecutive jobs in a training episode.");
  public static final Key<String> IMITATE =
      KEYS.declare("train.imitate", "sjf-guard-24h", RULE).help("The rule that imitation copies.");

  static {
    KEYS.place(SEED, ITERATIONS.withDefault("120"), WINDOW, BATCH_JOBS.withDefault("50000"));
    KEYS.place(FIXED_JOBSETS, PERTURBATION.withDefault("0.16"), OPTIMISER);
    KEYS.place(LEARNING_RATE.withDefault("[0.01, 0]"), VALIDATE_EVERY, STOP_AFTER, IMITATE);
    KEYS.place(IMITATION_ITERATIONS, ROLLOUTS.withDefault("4"), BASELINE);
    KEYS.place(
        DISCOUNT
            .withDefault("0.99")
            .withHelp(
                "REINFORCE multiplies a reward by this for each ten minutes that it lies ahead."));
    KEYS.place(ENTROPY_BONUS.withDefault("0"), ALGORITHM.withDefault("evolution"));
    KEYS.place(
        WorkloadKeys.PART.withHelp(
            "Whether eval replays the last 30% of the jobs (test), or the whole log (all)."));
  }

  public static final Key<List<String>> BASELINES =
      KEYS.declare(
              "eval.baselines",
              "[easy, easy++, sjf-easy, saf-firstfit, sjf-guard, saf-guard, f1-guard, forecast]",
              ValueType.withCode(RULES))
          .help(
              "The rules that policies are compared with. If it is left as it is, it also gains slurm where cluster.file is a slurm.conf, the objective's own rules, and the rule closest to the recorded waits.");

  static {
    KEYS.place(SiteKeys.NAMES);
  }

  static {
    KEYS.place(DeployKeys.DEPLOYED, DeployKeys.INTERVAL);
  }

  public static final ConfigSchema SCHEMA =
      new ConfigSchema(
          "log",
          List.of(ROOT, "alibaba", "helios"),
          KEYS,
          new ReleasedLogConfigs(SiteKeys.OVERLAY));

  private LogKeys() {}

  /** The key that says where a table holds the field. */
  public static Key<String> column(LogField field) {
    String unit =
        switch (field) {
          case SUBMIT, ELIGIBLE, START, END, DEADLINE -> ", in seconds or as a date";
          case WAIT, RUN_TIME, ESTIMATE -> ", in seconds or as [D-]HH:MM:SS";
          case CPU, GPU -> ", whole or not";
          case MEMORY -> ", in MiB or as a size such as 16G";
          default -> "";
        };
    String help =
        "Where a table holds the job's %s%s. auto tries %s."
            .formatted(field.meaning(), unit, field.usualNames());
    return new Key<>(field.key(), "auto", field.isNumeric() ? FORMULA : COLUMN, help);
  }

  /** The config's guard, which follows a limit on waits unless it is set. */
  static GuardSetting guardOf(Config config) {
    GuardSetting guard = config.get(GUARD_HOURS);
    return config
        .get(ObjectiveKeys.WAIT_LIMIT)
        .filter(limit -> guard.equals(GuardSetting.AUTO))
        .map(
            seconds ->
                new GuardSetting(Math.max(1, Math.min(GuardSetting.MAX_HOURS, seconds / 3_600))))
        .orElse(guard);
  }

  private static GuardSetting guard(Setting setting) {
    return Stream.of(GuardSetting.AUTO, GuardSetting.NONE)
        .filter(word -> setting.is(word.toString()))
        .findAny()
        .orElseGet(() -> new GuardSetting(HOURS.read(setting)));
  }

  private static List<String> rules(Setting setting) {
    List<String> names =
        setting.items().stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().toList();
    if (!names.stream().allMatch(LogRules::isRule)) {
      throw setting.error("the choices are " + LogRules.NAMES_IN_BRIEF + ".");
    }
    return names;
  }

  private static String rule(Setting setting) {
    List<String> names = rules(setting);
    if (names.size() != 1) {
      throw setting.error("must be one rule.");
    }
    return names.get(0);
  }
}
