package slotwise.experiment.cluster;

import static slotwise.experiment.config.Key.NO_DEFAULT;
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
import static slotwise.experiment.config.ValueType.FLAG;
import static slotwise.experiment.config.ValueType.NAMES;
import static slotwise.experiment.config.ValueType.choice;
import static slotwise.experiment.config.ValueType.number;
import static slotwise.experiment.config.ValueType.numbers;
import static slotwise.experiment.config.ValueType.oneOf;
import static slotwise.experiment.config.ValueType.someOf;
import static slotwise.experiment.config.ValueType.whole;
import static slotwise.experiment.config.ValueType.wholes;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import slotwise.agent.rules.Rules;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Reservations;
import slotwise.env.generate.Tenants;
import slotwise.env.workload.LabelColumns;
import slotwise.experiment.config.ConfigSchema;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.KeyTable;
import slotwise.experiment.config.ValueType;
import slotwise.experiment.config.WorkloadKeys;
import slotwise.experiment.jobs.ObjectiveKeys;

/** The keys of a simulated cluster whose time passes in ticks, as in the DeepRM paper. */
public final class ClusterKeys {
  static final int MAX_MACHINES = 10_000;
  static final int MAX_SLOTS = 1_000;

  private static final int BILLION = 1_000_000_000;
  private static final List<String> JOB_COLUMNS =
      Stream.concat(Stream.of("jobset", "job", "arrival", "duration"), LabelColumns.NAMES.stream())
          .toList();

  static final ValueType<Double> RATE = number(WorkloadConfig.MIN_RATE, WorkloadConfig.MAX_RATE);
  static final ValueType<List<Integer>> UNITS = wholes(1, BILLION, 64);
  private static final ValueType<Double> SPEEDS = number(0.001, 1_000);
  private static final ValueType<List<String>> RESOURCE_NAMES =
      NAMES.where(
          ClusterKeys::areDistinct,
          "needs names that differ from each other and from "
              + String.join(", ", JOB_COLUMNS)
              + ".");

  private static final KeyTable KEYS = new KeyTable();

  public static final Key<List<String>> RESOURCES =
      KEYS.declare("cluster.resources", "[cpu, memory]", RESOURCE_NAMES)
          .help(
              "Names up to 64 resources. No two may share a name, or take that of a job file's other columns.");
  public static final Key<Optional<List<Integer>>> CAPACITY =
      KEYS.declare("cluster.capacity", "[10, 10]", UNITS.or("none"))
          .help(
              "The units of each resource, as one pool. It is none if the config lists machines.");
  public static final Key<Integer> COPIES =
      KEYS.declare("cluster.copies", "1", whole(1, MAX_MACHINES))
          .help("Repeats all the machines this many times. A cluster may have 10,000 machines.");
  public static final Key<Optional<Integer>> SLOTS =
      KEYS.declare("cluster.slots", "10", whole(1, MAX_SLOTS).or("auto"))
          .help(
              "How many waiting jobs a policy sees. auto is four for each machine, from 10 to 1,000.");
  public static final Key<Integer> BACKLOG =
      KEYS.declare("cluster.backlog", "60", whole(0, 100_000))
          .help("How many of the jobs that wait behind the slots are shown to an image network.");
  public static final Key<Optional<Integer>> HORIZON =
      KEYS.declare("cluster.horizon", "auto", whole(2, ClusterSpec.MAX_HORIZON).or("auto"))
          .help(
              "How many ticks ahead resources can be reserved. Every job must be shorter. auto is 20 for one pool and 64 for listed machines, or more if the longest job needs it on the slowest machine.");
  public static final Key<Integer> PATIENCE =
      KEYS.declare("cluster.patience", "20", whole(0, 100_000))
          .help("How many ticks jobs may wait beside an empty cluster before a start is forced.");

  public static final Key<Integer> GROUP_COUNT =
      KEYS.declare("machines.GROUP.count", "1", whole(0, MAX_MACHINES))
          .help(
              "The number of machines in the group. A file that lists groups replaces those of its base.");
  public static final Key<List<Integer>> GROUP_CAPACITY =
      KEYS.declare("machines.GROUP.capacity", NO_DEFAULT, UNITS)
          .help("A machine's units of each of cluster.resources. Every group needs this key.");
  public static final Key<Double> GROUP_SPEED =
      KEYS.declare("machines.GROUP.speed", "1", SPEEDS)
          .help("A job runs for its duration divided by this speed, rounded up to whole ticks.");
  public static final Key<List<String>> GROUP_ZONES =
      KEYS.declare("machines.GROUP.zones", "[]", NAMES)
          .help("The zones that are dealt to the machines in turn. Only the diego rule uses them.");
  public static final Key<List<String>> GROUP_REQUIRED_TAGS =
      KEYS.declare("machines.GROUP.requiredTags", "[]", NAMES)
          .help("The tags that a job must carry to run here.");
  public static final Key<List<String>> GROUP_OPTIONAL_TAGS =
      KEYS.declare("machines.GROUP.optionalTags", "[]", NAMES)
          .help("Further tags that a job may carry and still run here.");
  public static final Key<List<String>> GROUP_PROVIDES =
      KEYS.declare("machines.GROUP.provides", "[]", NAMES)
          .help("What the machines offer to jobs that need it, such as a volume driver.");
  public static final Key<Boolean> GROUP_EVACUATING =
      KEYS.declare("machines.GROUP.evacuating", "false", FLAG)
          .help("If true, the machines admit no job.");

  public static final Key<Integer> MISREPORT_MACHINE =
      KEYS.declare("misreport.machine", "0", whole(0, MAX_MACHINES - 1))
          .help("The machine that lies about itself. Machines count from 0 in the order written.");
  public static final Key<Optional<Double>> MISREPORT_SPEED =
      KEYS.declare("misreport.speed", "none", SPEEDS.or("none"))
          .help("The speed that the lying machine claims. Jobs still run at its true speed.");
  public static final Key<Optional<List<Integer>>> MISREPORT_CAPACITY =
      KEYS.declare("misreport.capacity", "none", UNITS.or("none"))
          .help("The size that the lying machine claims. A job must fit its true size too.");

  static {
    KEYS.place(ObjectiveKeys.OBJECTIVE, ObjectiveKeys.WAIT_LIMIT, ObjectiveKeys.WAIT_PENALTY);
    KEYS.place(
        WorkloadKeys.FILE.withHelp(
            "A job CSV, relative to the config file. With none, jobs are generated."));
  }

  public static final Key<Optional<Double>> ARRIVAL_RATE =
      KEYS.declare("workload.arrivalRate", "0.7", RATE.or("none"))
          .help("The mean number of jobs that arrive in a tick. Setting it unsets workload.load.");
  public static final Key<Optional<Double>> LOAD =
      KEYS.declare("workload.load", "none", number(0.001, 100).or("none"))
          .help(
              "The work that arrives, as a share of the scarcest resource's capacity. Setting it unsets workload.arrivalRate.");
  public static final Key<Integer> STEPS =
      KEYS.declare("workload.steps", "50", whole(2, WorkloadConfig.MAX_STEPS))
          .help("The number of ticks in which a generated jobset's jobs arrive.");
  public static final Key<Double> BURSTINESS =
      KEYS.declare("workload.burstiness", "1", number(1, 1_000))
          .help(
              "How many times faster jobs arrive in a burst than between bursts. The mean rate stays the same. With 1 there are no bursts.");
  public static final Key<Double> BURST_SHARE =
      KEYS.declare("workload.burstShare", "0.1", number(0.001, 0.5))
          .help("The share of all ticks that lie in bursts.");
  public static final Key<Integer> BURST_TICKS =
      KEYS.declare("workload.burstTicks", "50", whole(1, BILLION))
          .help("The mean length of a burst, in ticks.");
  public static final Key<Double> DAILY_SWING =
      KEYS.declare("workload.dailySwing", "0", number(0, 1))
          .help(
              "How far the arrival rate rises above its mean and falls below it in a day, as a share of the mean.");
  public static final Key<Integer> DAY_TICKS =
      KEYS.declare("workload.dayTicks", "1440", whole(2, BILLION))
          .help("The length of that day, in ticks.");
  public static final Key<Double> SHORT_SHARE =
      KEYS.declare("workload.shortShare", "0.8", number(0, 1))
          .help("The share of generated jobs that are short.");
  public static final Key<List<Integer>> SHORT_DURATION =
      KEYS.declare("workload.shortDuration", "[1, 3]", range(1))
          .help("The fewest and the most ticks that a short job lasts.");
  public static final Key<List<Integer>> LONG_DURATION =
      KEYS.declare("workload.longDuration", "[10, 15]", range(1))
          .help("The fewest and the most ticks that a long job lasts.");
  public static final Key<Optional<Double>> DURATION_TAIL =
      KEYS.declare("workload.durationTail", "none", number(0.1, 10).or("none"))
          .help(
              "The Pareto index of the long jobs' durations. The smaller it is, the more very long jobs there are. With none, all durations in the range are equally likely.");
  public static final Key<List<Integer>> DOMINANT_DEMAND =
      KEYS.declare("workload.dominantDemand", "[5, 10]", range(1))
          .help("The fewest and the most units that a job needs of its one dominant resource.");
  public static final Key<List<Integer>> OTHER_DEMAND =
      KEYS.declare("workload.otherDemand", "[1, 2]", range(0))
          .help("The fewest and the most units that a job needs of each other resource.");
  public static final Key<List<Integer>> DEMAND =
      KEYS.declare("workload.demand.NAME", NO_DEFAULT, range(0))
          .help(
              "The fewest and the most units that a job needs of the named resource, which is then neither dominant nor other.");
  public static final Key<Integer> TENANTS =
      KEYS.declare("workload.tenants", "4", whole(1, Tenants.MAX))
          .help("The number of tenants that own the generated jobs.");
  public static final Key<Integer> BATCH_TENANTS =
      KEYS.declare("workload.batchTenants", "0", whole(0, Tenants.MAX - 1))
          .help(
              "How many tenants submit all the long jobs and no others. It must be below workload.tenants. With 0, all are alike.");

  public static final Key<Optional<List<Double>>> WEIGHTS =
      KEYS.declare("workload.weights", "none", numbers(0, BILLION, 100).or("none"))
          .help(
              "The weights that a generated job may have. A weighted objective multiplies each job's cost by its weight.");
  public static final Key<Optional<List<Double>>> WEIGHT_SHARES =
      KEYS.declare("workload.weightShares", "equal", numbers(0.000001, BILLION, 100).or("equal"))
          .help(
              "How often each of those weights is drawn. With [3, 1], one job in four has the second weight.");
  public static final Key<Optional<List<Double>>> DEADLINE_FACTORS =
      KEYS.declare("workload.deadlineFactors", "none", numbers(1, 1_000_000, 2).or("none"))
          .help(
              "A generated job's deadline is its arrival plus its duration times a factor, which is drawn evenly from between these two.");

  public static final Key<String> NETWORK_TYPE =
      KEYS.declare("network.type", "scorer", oneOf("scorer", "packing", "image"))
          .help(
              "A scorer rates each possible action with one small network. A packing network does so too, but starts as the tight-fit rule and suits work that never stops. An image network sees one machine as the paper's picture, of up to a million pixels.");
  public static final Key<Reservations> RESERVATIONS =
      KEYS.declare("network.reservations", "whenSlotsFull", choice(Reservations.class))
          .help(
              "When a scorer or a packing network may reserve a later start for a job that does not fit now.");
  public static final Key<Boolean> MASKED =
      KEYS.declare("network.masked", "true", FLAG)
          .help("Whether an image network is kept from actions that place nothing.");

  public static final Key<Optional<Integer>> WINDOW =
      KEYS.declare("train.window", "200", whole(2, WorkloadConfig.MAX_WINDOW).or("auto"))
          .help(
              "The most ticks of arrivals in a training episode. auto takes as many as bring 1,000 jobs and 150 more for each machine, but at least 200.");
  public static final Key<List<Double>> LOAD_FACTORS =
      KEYS.declare("train.loadFactors", "1", numbers(0.01, 10, 2))
          .help(
              "Each generated training jobset's arrival rate is multiplied by a factor drawn from between these two.");
  public static final Key<Optional<List<Double>>> ARRIVAL_RATES =
      KEYS.declare(
              "train.arrivalRates",
              "none",
              numbers(WorkloadConfig.MIN_RATE, WorkloadConfig.MAX_RATE, 100).or("none"))
          .help("Rates that generated training and validation jobsets take in turn, to mix loads.");
  public static final Key<String> IMITATE =
      KEYS.declare("train.imitate", "sjf", oneOf(Rules.MEMORYLESS))
          .help("The rule that imitation copies.");
  public static final Key<Integer> VALIDATION_JOBS =
      KEYS.declare("train.validationJobs", "20000", whole(1, 1_000_000))
          .help("About how many generated jobs a validation plays.");

  public static final Key<Integer> DIEGO_CONTAINERS =
      KEYS.declare("diego.containers", "250", whole(1, BILLION))
          .help("The container slots that the diego rule counts on each machine.");
  public static final Key<Double> DIEGO_STARTING_WEIGHT =
      KEYS.declare("diego.startingWeight", "0.25", number(0, BILLION))
          .help("What each job that starts in this tick adds to a machine's score. Lowest wins.");
  public static final Key<Double> DIEGO_INDEX_WEIGHT =
      KEYS.declare("diego.indexWeight", "0", number(0, BILLION))
          .help("What each step of a machine's index in its zone adds, which packs instances.");
  public static final Key<Integer> DIEGO_PROXY_MEMORY =
      KEYS.declare("diego.proxyMemory", "0", whole(0, BILLION))
          .help("The memory that is added to an app instance's own when machines are scored.");
  public static final Key<Optional<Integer>> DIEGO_MAX_STARTS =
      KEYS.declare("diego.maxStarts", "none", whole(1, BILLION).or("none"))
          .help("The most jobs that the diego rule starts in a tick, over the whole cluster.");
  public static final Key<Boolean> DIEGO_ALL_TASKS =
      KEYS.declare("diego.allTasks", "false", FLAG)
          .help("Whether the diego rule treats every job as a one-off task.");

  public static final Key<Optional<Integer>> JOBSETS =
      KEYS.declare("eval.jobsets", "auto", whole(1, 1_000_000).or("auto"))
          .help(
              "The number of test jobsets. auto is 2,000, or as many as hold 200,000 jobs if that is fewer.");
  public static final Key<List<String>> BASELINES =
      KEYS.declare(
              "eval.baselines",
              "[random, fcfs, sjf, packer, tetris, tight-fit, tight-fit-reserve, hold, nash, nash-weighted, vcg, auction, drf]",
              ValueType.withCode(someOf(Rules.NAMES)))
          .help(
              "The rules that policies are compared with. Choosing an objective or a waitLimit adds its rules to the list that is inherited.");

  static {
    KEYS.place(WorkloadKeys.SEED);
    KEYS.place(NETWORK_TYPE, HIDDEN, INITIALISATION, RESERVATIONS, MASKED, SELECTION);
    KEYS.place(
        SEED, ITERATIONS, WINDOW, ARRIVAL_RATES, LOAD_FACTORS, BATCH_JOBS, FIXED_JOBSETS, ROLLOUTS);
    KEYS.place(BASELINE, DISCOUNT, OPTIMISER, LEARNING_RATE, ENTROPY_BONUS, IMITATE);
    KEYS.place(IMITATION_ITERATIONS, PERTURBATION, VALIDATE_EVERY, STOP_AFTER, VALIDATION_JOBS);
  }

  public static final ConfigSchema SCHEMA =
      new ConfigSchema(
          "cluster",
          List.of(
              "deeprm",
              "deeprm-paper",
              "deeprm-wide",
              "steady",
              "bursty",
              "machines",
              "weighted",
              "deadlines"),
          KEYS,
          new ClusterOverlay());

  private ClusterKeys() {}

  private static ValueType<List<Integer>> range(int least) {
    return wholes(least, BILLION, 2)
        .where(
            ends -> ends.get(0) <= ends.get(ends.size() - 1),
            "the smaller number must come first.");
  }

  private static boolean areDistinct(List<String> names) {
    Set<String> taken = new HashSet<>(JOB_COLUMNS);
    return !names.isEmpty()
        && names.stream()
            .allMatch(name -> !name.isEmpty() && taken.add(name.toLowerCase(Locale.ROOT)));
  }
}
