package slotwise.env.site;

import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import slotwise.env.node.Placement;

/**
 * The settings of slurm.conf that decide when jobs start. Those that are not set have Slurm's
 * defaults.
 */
public final class SlurmConf {

  private static final long MINUTE = 60;
  private static final long DAY = 86_400;
  private static final long WEEK = 7 * DAY;
  private static final Pattern DURATION =
      Pattern.compile("(?:(\\d{1,5})-)?(\\d{1,8})(?::(\\d{1,8}))?(?::(\\d{1,8}))?");
  private static final Pattern IS_OFF =
      Pattern.compile("(?i)|0|no|off|none|\\w+/none|unlimited|infinite|up|all");
  private static final List<String> LISTS =
      List.of("SchedulerParameters", "PriorityFlags", "SelectTypeParameters");

  /**
   * What changes the schedule and has no part in the replay, among the keys of the whole cluster.
   */
  private static final List<String> IGNORED =
      List.of(
          "PreemptType",
          "PreemptMode",
          "JobSubmitPlugins",
          "PrioritySiteFactorPlugin",
          "PriorityWeightAssoc",
          "PriorityWeightTRES",
          "PriorityUsageResetPeriod",
          "FairShareDampeningFactor",
          "TopologyPlugin",
          "Licenses",
          "SuspendProgram",
          "CompleteWait");

  private static final List<String> IGNORED_IN_PARTITIONS =
      List.of(
          "OverSubscribe",
          "Shared",
          "PreemptMode",
          "QOS",
          "TRESBillingWeights",
          "MaxCPUsPerNode",
          "ExclusiveUser",
          "LLN",
          "State");

  /**
   * Items of the lists that the replay has no use for, since they only spare the controller work.
   */
  private static final Set<String> HARMLESS =
      Set.of(
          "bf_continue",
          "bf_yield_interval",
          "bf_yield_sleep",
          "max_rpc_cnt",
          "sched_min_interval",
          "fair_tree",
          "cr_cpu",
          "cr_core",
          "cr_cpu_memory",
          "cr_core_memory",
          "cr_memory",
          "cr_core_default_dist_block",
          "cr_one_task_per_core");

  public static final SlurmConf DEFAULTS = new SlurmConf(new SlurmRecord(Map.of(), ""), List.of());

  /**
   * How jobs are ranked. Times are in seconds.
   *
   * @param isMultifactor false for priority/basic, which is the order of submission
   * @param chargesAtEnd whether a job is charged for its time since the last recalculation when it
   *     ends, which Slurm does only where it enforces limits
   */
  public record Priorities(
      boolean isMultifactor,
      long ageWeight,
      long sizeWeight,
      long fairShareWeight,
      long partitionWeight,
      long qosWeight,
      long maxAge,
      long period,
      long halfLife,
      boolean favoursSmall,
      boolean sizeIsPerMinute,
      boolean usesFairTree,
      boolean chargesAtEnd,
      boolean normalisesPartitions,
      boolean normalisesQos) {
    /** Whether the order of the queue can change while no job comes or goes. */
    public boolean changeWithTime() {
      return isMultifactor && ageWeight + fairShareWeight > 0;
    }
  }

  /**
   * The main loop. Times are in seconds.
   *
   * @param interval between passes over the whole queue, or negative if the loop is off
   * @param depth of the passes that an event sets off
   * @param followsEpilogs whether the end of a job sets one off at once, as it does after an Epilog
   *     unless defer is set
   */
  public record MainLoop(long interval, long batchDelay, long depth, boolean followsEpilogs) {}

  /**
   * The backfill loop. Times are in seconds, and a limit of 0 is none.
   *
   * @param interval between its passes, or negative if it is off
   */
  public record Backfill(
      long interval,
      long depth,
      long window,
      long resolution,
      long minAgeToReserve,
      long minPriorityToReserve,
      long jobsPerUser,
      long jobsPerPartition,
      long starts) {}

  private final SlurmRecord settings; // The items of LISTS are keys too.
  private final Collection<SlurmRecord> partitions;
  private final Set<String> used = new HashSet<>(HARMLESS);
  private final Priorities priorities;
  private final MainLoop mainLoop;
  private final Backfill backfill;
  private final boolean prefersLeastLoaded;

  private SlurmConf(SlurmRecord settings, Collection<SlurmRecord> partitions) {
    this.settings = settings;
    this.partitions = partitions;
    boolean normalises = !flag("NO_NORMAL_ALL");
    priorities =
        new Priorities(
            // The default has been multifactor since 23.11. With no weights, the two types agree.
            !text("PriorityType").endsWith("basic"),
            whole("PriorityWeightAge", 0),
            whole("PriorityWeightJobSize", 0),
            whole("PriorityWeightFairshare", 0),
            whole("PriorityWeightPartition", 0),
            whole("PriorityWeightQOS", 0),
            duration("PriorityMaxAge", WEEK),
            Math.max(MINUTE, duration("PriorityCalcPeriod", 5 * MINUTE)),
            duration("PriorityDecayHalfLife", WEEK),
            flag("PriorityFavorSmall"),
            flag("SMALL_RELATIVE_TO_TIME"),
            !flag("NO_FAIR_TREE"),
            enforcesLimits(),
            !flag("NO_NORMAL_PART") && normalises,
            !flag("NO_NORMAL_QOS") && normalises);
    mainLoop =
        new MainLoop(
            interval("sched_interval", 60),
            whole("batch_sched_delay", 3),
            whole("default_queue_depth", 100),
            !flag("defer") && !text("Epilog").isEmpty());
    long backfillInterval = interval("bf_interval", 30);
    backfill =
        new Backfill(
            text("SchedulerType").endsWith("builtin") ? -1 : backfillInterval,
            whole("bf_max_job_test", 500),
            MINUTE * whole("bf_window", DAY / MINUTE),
            Math.max(1, whole("bf_resolution", 60)),
            whole("bf_min_age_reserve", 0),
            whole("bf_min_prio_reserve", 0),
            whole("bf_max_job_user", 0),
            whole("bf_max_job_part", 0),
            whole("bf_max_job_start", 0));
    prefersLeastLoaded = flag("CR_LLN");
  }

  /** Of two lines for one key, the later wins. */
  static SlurmConf of(List<SlurmRecord> lines, Collection<SlurmRecord> partitions) {
    Map<String, String> values = new LinkedHashMap<>();
    lines.forEach(line -> values.putAll(line.values()));
    String file = lines.isEmpty() ? "" : lines.get(0).place().replaceFirst(", line \\d+$", "");
    var written = new SlurmRecord(Map.copyOf(values), file);
    LISTS.forEach(list -> values.putAll(pairs(items(written, list))));
    return new SlurmConf(new SlurmRecord(values, file), partitions);
  }

  /**
   * The same with changes such as PriorityWeightAge=0 or bf_interval=10. Refuses one that has no
   * effect.
   */
  public SlurmConf with(List<String> changes, String place) {
    var changed = new SlurmRecord(pairs(changes), place);
    for (String key : changed.values().keySet()) {
      if (!used.contains(key) || HARMLESS.contains(key)) {
        throw changed.error("the slurm rule does not model " + key + ".");
      }
    }
    return new SlurmConf(changed.over(settings), partitions);
  }

  public Priorities priorities() {
    return priorities;
  }

  public MainLoop mainLoop() {
    return mainLoop;
  }

  public Backfill backfill() {
    return backfill;
  }

  public Placement placement() {
    return prefersLeastLoaded ? Placement.LEAST_LOADED : Placement.CONSECUTIVE;
  }

  /** The names of the settings that are in force, change the schedule, and are not modelled. */
  public List<String> notModelled() {

    return Stream.of(
            IGNORED.stream().filter(key -> isOn(settings, key)),
            Stream.of("the limits of AccountingStorageEnforce").filter(unused -> enforcesLimits()),
            LISTS.stream()
                .flatMap(list -> items(settings, list).stream())
                .map(item -> item.split("[=:]", -1)[0])
                .filter(name -> !used.contains(name.toLowerCase(Locale.ROOT))),
            IGNORED_IN_PARTITIONS.stream()
                .filter(
                    key ->
                        partitions.stream()
                            .anyMatch(
                                one ->
                                    isOn(one, key) && !one.text(key).equalsIgnoreCase("EXCLUSIVE")))
                .map(key -> "a partition's " + key))
        .flatMap(Function.identity())
        .toList();
  }

  /** Whether jobs have memory set aside for them, as they do by default since 23.11. */
  boolean countsMemory() {
    return !settings.has("SelectTypeParameters")
        || settings.text("SelectTypeParameters").toLowerCase(Locale.ROOT).contains("memory");
  }

  private boolean enforcesLimits() {
    return text("AccountingStorageEnforce").matches(".*(limits|safe|all).*");
  }

  private static boolean isOn(SlurmRecord record, String key) {
    return !IS_OFF.matcher(record.text(key)).matches();
  }

  private static List<String> items(SlurmRecord settings, String list) {
    return Stream.of(settings.text(list).split(",", -1)).filter(item -> !item.isEmpty()).toList();
  }

  private static Map<String, String> pairs(List<String> items) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String item : items) {
      String[] pair = item.split("=", 2);
      pairs.put(pair[0].toLowerCase(Locale.ROOT), pair.length == 1 ? "yes" : pair[1]);
    }
    return pairs;
  }

  private String text(String key) {
    used.add(key.toLowerCase(Locale.ROOT));
    return settings.text(key).toLowerCase(Locale.ROOT);
  }

  private boolean flag(String key) {
    return text(key).matches("yes|true|up|1");
  }

  /** Slurm takes its default for a negative value. */
  private long whole(String key, long fallback) {
    return text(key).startsWith("-") ? fallback : settings.whole(key, fallback);
  }

  private long interval(String key, long fallback) {
    return text(key).equals("-1") ? -1 : Math.max(1, whole(key, fallback));
  }

  /** Minutes, M:S, H:M:S, D-H, D-H:M or D-H:M:S, which Slurm rounds up to whole minutes. */
  private long duration(String key, long fallback) {
    Matcher parts = DURATION.matcher(text(key));
    if (!settings.has(key)) {
      return fallback;
    }
    if (!parts.matches()) {
      throw settings.error(
          "%s is %.40s, but must be minutes or a time such as 7-0 or 12:00:00."
              .formatted(key, text(key)));
    }
    long unit = parts.group(1) != null || parts.group(4) != null ? MINUTE * MINUTE : MINUTE;
    long seconds = parts.group(1) == null ? 0 : DAY * Long.parseLong(parts.group(1));
    for (int group = 2; group <= 4 && parts.group(group) != null; group++, unit /= MINUTE) {
      seconds += unit * Long.parseLong(parts.group(group));
    }
    return (seconds + MINUTE - 1) / MINUTE * MINUTE;
  }
}
