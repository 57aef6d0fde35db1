package slotwise.experiment.pipeline;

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
import static slotwise.experiment.config.ValueType.TEXT;
import static slotwise.experiment.config.ValueType.choice;
import static slotwise.experiment.config.ValueType.number;
import static slotwise.experiment.config.ValueType.numbers;
import static slotwise.experiment.config.ValueType.oneOf;
import static slotwise.experiment.config.ValueType.someOf;
import static slotwise.experiment.config.ValueType.whole;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import slotwise.agent.file.LayoutType;
import slotwise.agent.rules.pipeline.PipelineRules;
import slotwise.env.io.Timestamps;
import slotwise.env.observe.RowLayout;
import slotwise.env.pipeline.Measurements;
import slotwise.env.pipeline.PacedLayout;
import slotwise.env.pipeline.PipelineLayout;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.Stage;
import slotwise.env.pipeline.Trace;
import slotwise.experiment.config.ConfigSchema;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.KeyTable;
import slotwise.experiment.config.ValueType;
import slotwise.experiment.config.WorkloadKeys;

/** The keys of a config whose requests are batched through shared inference stages. */
public final class PipelineKeys {
  static final int MAX_WINDOW = 100_000;
  static final ValueType<Double> RATE = number(0.001, 1_000_000);
  static final List<RowLayout<PipelineState>> LAYOUTS =
      List.of(new PacedLayout(), new PipelineLayout());
  static final List<String> NETWORK_TYPES =
      LAYOUTS.stream().map(layout -> LayoutType.of(layout).networkType()).toList();
  private static final ValueType<Integer> BATCH = whole(1, Stage.MAX_BATCH);
  private static final ValueType<List<Double>> LINE =
      numbers(0, Measurements.MAX_MS, 2)
          .where(
              line -> line.size() == 2 && line.get(0) + line.get(1) > 0,
              "must be [ms for a batch, ms for each request in it], not both 0.")
          .describedAs(
              "two numbers from 0 to " + (long) Measurements.MAX_MS + " that are not both 0");

  private static final KeyTable KEYS = new KeyTable();

  public static final Key<Optional<List<Double>>> STAGE_LATENCY =
      KEYS.declare("stages.NAME.latency", "none", LINE.or("none"))
          .help(
              "With [a, b], a batch of n requests takes a + b n milliseconds. It is none for a stage that is in the measurements.");
  public static final Key<Optional<Integer>> STAGE_MAX_BATCH =
      KEYS.declare("stages.NAME.maxBatch", "64", BATCH.or("none"))
          .help("The largest batch that the stage runs. none restores the default.");
  public static final Key<Optional<Integer>> STAGE_INSTANCES =
      KEYS.declare("stages.NAME.instances", "1", whole(1, 1_000).or("none"))
          .help("The number of servers that share the stage's queue. none restores the default.");
  public static final Key<Optional<String>> STAGE_FIT =
      KEYS.declare("stages.NAME.fit", "linear", oneOf("linear", "interpolate").or("none"))
          .help(
              "Whether a line is fitted to the stage's measurements, or times are interpolated between the measured batch sizes.");

  public static final Key<List<String>> PATHS =
      KEYS.declare("applications.NAME.paths", NO_DEFAULT, NAMES.describedAs("chains like a > b"))
          .help(
              "The chains of stages that a request passes, which every application needs. Chains that part run in parallel, and a join waits for every branch taken. A file that has paths replaces its base's applications. The limits are 30 stages in an application, 256 in all, and 64 applications.");
  public static final Key<Double> SLA_MS =
      KEYS.declare("applications.NAME.slaMs", NO_DEFAULT, number(0.001, Measurements.MAX_MS))
          .help(
              "A request's deadline in milliseconds, which every application needs. It must leave time for a lone request on the longest path.");
  public static final Key<Double> SHARE =
      KEYS.declare("applications.NAME.share", "1", number(1e-6, 1e9))
          .help("The application's weight among the arrivals.");
  public static final Key<String> INPUT_SIZE =
      KEYS.declare("applications.NAME.inputSize", NO_DEFAULT, TEXT)
          .help("Which measurements apply, where a stage was measured at several input sizes.");
  public static final Key<Double> CHANCE =
      KEYS.declare("applications.NAME.chance.STAGE", NO_DEFAULT, number(0, 1))
          .help(
              "The share of requests that take the branch to this stage. Without it all do, unless the stage is in a oneOf.");
  public static final Key<List<String>> ONE_OF =
      KEYS.declare("applications.NAME.oneOf", "[]", NAMES.describedAs("choices like a | b"))
          .help(
              "A request takes exactly one stage of each choice. The stages must follow the same ones, and those without a chance share the rest.");

  public static final Key<Optional<Path>> MEASUREMENTS =
      KEYS.declare("pipeline.measurements", "none", ValueType.FILE)
          .help(
              "A CSV of measured times, with the columns stage, batch, latency_ms and, optionally, input_size.");
  public static final Key<Boolean> DROPPING =
      KEYS.declare("pipeline.dropping", "true", FLAG)
          .help("Whether policies and rules may drop requests.");
  public static final Key<Double> TRUE_TIME_FACTOR =
      KEYS.declare("pipeline.trueTimeFactor", "1", number(0.01, 100))
          .help("A batch's mean simulated time, as a multiple of the estimate that policies see.");
  public static final Key<Double> NOISE =
      KEYS.declare("pipeline.noise", "0", number(0, 10))
          .help("The coefficient of variation of a batch's simulated time, which is lognormal.");

  static {
    KEYS.place(
        WorkloadKeys.FILE.withHelp(
            "A list or CSV of arrival times, relative to the config file. With none, arrivals are Poisson."));
  }

  public static final Key<Optional<Double>> ARRIVAL_RATE =
      KEYS.declare("workload.arrivalRate", "50", RATE.or("none"))
          .help(
              "The requests that arrive in a second. If you set it on the command line or beside workload.file, the file is rescaled to this mean rate.");
  public static final Key<Optional<Integer>> REQUESTS =
      KEYS.declare("workload.requests", "auto", whole(2, Requests.MAX).or("auto"))
          .help(
              "The requests in a Poisson episode. auto lasts 24 times the longest deadline, and is at least 3,000.");

  static {
    KEYS.place(WorkloadKeys.SEED);
  }

  public static final Key<Optional<String>> COLUMN =
      KEYS.declare("workload.column", "auto", TEXT.or("auto"))
          .help(
              "The file's column of times. auto tries timestamp, arrival, arrival_time, time and datetime.");
  public static final Key<Trace.Unit> TIME_UNIT =
      KEYS.declare("workload.timeUnit", "auto", choice(Trace.Unit.class))
          .help(
              "The unit of the file's times, where they are numbers. auto takes seconds, and refuses numbers that look like another unit.");
  public static final Key<Timestamps.Order> DATES =
      KEYS.declare("workload.dates", "auto", choice(Timestamps.Order.class))
          .help("How to read a date such as 01/02/2024. auto takes the way that suits all dates.");

  public static final Key<Boolean> COMPLETION_ESTIMATES =
      KEYS.declare("grandslam.completionEstimates", "true", FLAG)
          .help("Whether a request's estimated completion counts the time that it has queued.");
  public static final Key<Boolean> PROPORTIONAL_SLACK =
      KEYS.declare("grandslam.proportionalSlack", "true", FLAG)
          .help("Whether stages share the deadline in proportion to their times, or else equally.");
  public static final Key<Boolean> REORDERING =
      KEYS.declare("grandslam.reordering", "true", FLAG)
          .help("Whether the request with the least slack goes first, or else the first to enter.");
  public static final Key<Boolean> DYNAMIC_BATCHING =
      KEYS.declare("grandslam.dynamicBatching", "true", FLAG)
          .help(
              "Whether a batch is the largest that its first request has slack for, or else up to grandslam.fixedBatch.");
  public static final Key<Boolean> FORWARDING =
      KEYS.declare("grandslam.forwarding", "true", FLAG)
          .help("Whether the time that a stage saves or overspends is passed on to later stages.");
  public static final Key<Integer> REFERENCE_BATCH =
      KEYS.declare("grandslam.referenceBatch", "15", BATCH)
          .help("The batch size at which stages' times are compared to share out the deadline.");
  public static final Key<Integer> FIXED_BATCH =
      KEYS.declare("grandslam.fixedBatch", "30", BATCH)
          .help("The largest batch when grandslam.dynamicBatching is false.");
  public static final Key<String> WHEN_LATE =
      KEYS.declare("grandslam.whenLate", "largest", oneOf("largest", "one"))
          .help("Which batch runs when even a batch of one would be late.");
  public static final Key<Boolean> ED_FORWARDING =
      KEYS.declare("ed.forwarding", "true", FLAG)
          .help("Whether the ed rules, which give stages equal budgets, pass unused time on.");

  public static final Key<String> NETWORK_TYPE =
      KEYS.declare("network.type", "pacedScorer", oneOf(NETWORK_TYPES))
          .help(
              "What the network sees. pacedScorer can make a stage's instances take turns. pipelineScorer has fewer features, and suits one instance a stage.");

  static {
    KEYS.place(HIDDEN, INITIALISATION, SELECTION.withDefault("argmax"));
  }

  public static final Key<List<Integer>> INSTANCE_FACTORS =
      KEYS.declare(
              "train.instanceFactors",
              "[1, 2, 3, 1, 2, 4, 1, 2, 3, 1, 5, 2, 6]",
              ValueType.wholes(1, 64, 64))
          .help(
              "Training episodes take these in turn, and multiply every stage's instances, the arrival rate and train.window by them. Validation covers them all. If you change the stages, the applications or the arrivals, the default is 1.");
  public static final Key<Optional<List<Double>>> RATE_FACTORS =
      KEYS.declare(
              "train.rateFactors",
              "[1, 1.85]",
              numbers(0.01, 100, 2).describedAs("one or two numbers from 0.01 to 100").or("auto"))
          .help(
              "Each training episode also multiplies the arrival rate by a number drawn between these two, and validation covers that range. auto draws from 2/3 to 1.5, and with an instance factor of 1 validates at the config's own rate. If you change the stages, the applications or the arrivals, the default is auto.");

  public static final Key<Optional<Integer>> WINDOW =
      KEYS.declare("train.window", "1000", whole(2, MAX_WINDOW).or("auto"))
          .help(
              "The requests in a training episode. auto lasts 4 times the longest deadline, and is from 500 to 100,000. If you change the stages, the applications or the arrivals, the default is auto.");
  public static final Key<Integer> VALIDATION_REQUESTS =
      KEYS.declare("train.validationRequests", "600000", whole(1, 1_000_000))
          .help("About how many requests a validation plays.");

  static {
    KEYS.place(SEED, ITERATIONS.withDefault("800"), WINDOW, BATCH_JOBS.withDefault("7000"));
    KEYS.place(FIXED_JOBSETS, ROLLOUTS.withDefault("4"), BASELINE);
    KEYS.place(
        DISCOUNT
            .withDefault("0.985")
            .withHelp(
                "REINFORCE multiplies a reward by this for each 25th of the longest deadline that it lies ahead."));
    KEYS.place(
        OPTIMISER, LEARNING_RATE.withDefault("[0.01, 0]"), ENTROPY_BONUS.withDefault("[0.03, 0]"));
    KEYS.place(
        IMITATION_ITERATIONS.withHelp(
            "How many updates copy greedy batching with early dropping before train.algorithm starts."));
    KEYS.place(PERTURBATION, VALIDATE_EVERY.withDefault("200"), STOP_AFTER, VALIDATION_REQUESTS);
    KEYS.place(
        WorkloadKeys.PART.withHelp(
            "Whether eval runs the later half of a file's requests (test), or all of them."));
  }

  public static final Key<Optional<Integer>> EPISODES =
      KEYS.declare("eval.episodes", "auto", whole(1, 1_000_000).or("auto"))
          .help(
              "The number of Poisson test episodes, which may hold 20 million requests. auto is as many as hold 60,000.");
  public static final Key<List<String>> BASELINES =
      KEYS.declare(
              "eval.baselines",
              "[grandslam, fifo, fifo-shared, ed-30, ed-50, ed-dyn, edf-30, edf-50, edf-dyn, greedy, greedy-drop, clipper, deferred, paced, forecast]",
              ValueType.withCode(someOf(PipelineRules.NAMES)))
          .help("The rules that policies are compared with.");

  public static final ConfigSchema SCHEMA =
      new ConfigSchema("pipeline", List.of("pipelines"), KEYS, new PipelineOverlay());

  private PipelineKeys() {}
}
