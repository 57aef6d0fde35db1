package slotwise.experiment.pipeline;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.pipeline.PipelineRules;
import slotwise.agent.rules.pipeline.SlackRule;
import slotwise.env.InputException;
import slotwise.env.observe.RowLayout;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.PoissonRequests;
import slotwise.env.pipeline.RequestWorkloads;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.Trace;
import slotwise.env.pipeline.TraceReader;
import slotwise.env.pipeline.TracedRequests;
import slotwise.env.pipeline.TrainingMix;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.MemoryLimit;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.config.WorkloadKeys;

/** Reads the keys of a config for pipelines. */
public final class PipelineConfig {
  private static final int MAX_APPLICATIONS = 64;
  private static final int MAX_STAGES = 256;
  private static final int AUTO_TEST_REQUESTS = 60_000;

  private static final int FEWEST_IN_AN_EPISODE = 3_000;
  private static final int FEWEST_IN_A_WINDOW = 500;
  private static final int SLAS_IN_A_WINDOW = 4;

  /** Measured under fifo-shared, whose schedules list the most batches. */
  private static final double BYTES_PER_TEST_REQUEST = 250;

  private PipelineConfig() {}

  public static PipelineSpec spec(Config config) {
    List<String> names = config.namesIn("applications");
    if (names.size() > MAX_APPLICATIONS) {
      throw tooMany(names.size(), "applications", MAX_APPLICATIONS);
    }
    var stages = new StageConfig(config);
    List<ApplicationConfig> applications =
        names.stream().map(name -> new ApplicationConfig(config, name, stages)).toList();
    List<String> used =
        applications.stream().flatMap(one -> one.stageNames().stream()).distinct().toList();
    if (used.size() > MAX_STAGES) {
      throw tooMany(used.size(), "stages", MAX_STAGES);
    }
    UnusedPipelineKeys.refuse(config, used);
    return new PipelineSpec(
        used.stream().map(stages::stage).toList(),
        applications.stream().map(one -> one.application(used)).toList(),
        config.get(PipelineKeys.DROPPING),
        config.get(PipelineKeys.TRUE_TIME_FACTOR),
        config.get(PipelineKeys.NOISE),
        config.get(PipelineKeys.REFERENCE_BATCH));
  }

  private static InputException tooMany(int count, String what, int limit) {
    return new InputException(
        "The config has %d %s, and the limit is %d.".formatted(count, what, limit));
  }

  public static PipelineRules.Options rules(Config config) {
    Due budgets =
        SlackRule.budgets(
            config.get(PipelineKeys.PROPORTIONAL_SLACK), config.get(PipelineKeys.FORWARDING));

    return new PipelineRules.Options(
        new SlackRule(
            config.get(PipelineKeys.REORDERING) ? budgets : Due.ENTRY,
            budgets,
            config.get(PipelineKeys.DYNAMIC_BATCHING)
                ? OptionalInt.empty()
                : OptionalInt.of(config.get(PipelineKeys.FIXED_BATCH)),
            config.get(PipelineKeys.COMPLETION_ESTIMATES),
            config.get(PipelineKeys.WHEN_LATE).equals("one")),
        config.get(PipelineKeys.ED_FORWARDING));
  }

  public static RequestWorkloads workloads(Config config, PipelineSpec spec) {

    int validationRequests = config.get(PipelineKeys.VALIDATION_REQUESTS);
    long seed = config.get(WorkloadKeys.SEED);
    if (config.workloadFile().isPresent()) {
      Trace trace = trace(config, spec);
      double speed =
          config.get(PipelineKeys.ARRIVAL_RATE).map(rate -> rate / trace.meanRate()).orElse(1.0);
      return new TracedRequests(
          spec,
          trace,
          speed,
          window(config, spec, speed * trace.meanRate()),
          validationRequests,
          mix(config),
          seed);
    }
    // Without a file a rate is needed, so none is refused like any other word.
    double perSecond = PipelineKeys.RATE.read(config.setting(PipelineKeys.ARRIVAL_RATE));
    int steady =
        Math.max(FEWEST_IN_AN_EPISODE, spec.requestsIn(PipelineSpec.STEADY_SLAS, perSecond));
    int requests = config.get(PipelineKeys.REQUESTS).orElse(steady);
    int validationEpisodes = Math.max(1, validationRequests / requests);
    int testEpisodes =
        config.get(PipelineKeys.EPISODES).orElse(Math.max(1, AUTO_TEST_REQUESTS / requests));
    if ((long) testEpisodes * requests > Requests.MAX) {
      throw config.error(
          PipelineKeys.EPISODES,
          "that makes more than %d requests, which is the limit. Lower it, or workload.requests."
              .formatted(Requests.MAX));
    }
    MemoryLimit.require(
        config, PipelineKeys.REQUESTS, requests * BYTES_PER_TEST_REQUEST, "Lower it");
    MemoryLimit.require(
        config,
        PipelineKeys.EPISODES,
        (double) testEpisodes * requests * BYTES_PER_TEST_REQUEST,
        "Lower it");
    return new PoissonRequests(
        spec,
        perSecond,
        new PoissonRequests.Sizes(
            requests, window(config, spec, perSecond), validationEpisodes, testEpisodes),
        mix(config),
        seed);
  }

  private static TrainingMix mix(Config config) {
    List<Integer> factors = config.get(PipelineKeys.INSTANCE_FACTORS);
    return config
        .get(PipelineKeys.RATE_FACTORS)
        .map(ends -> TrainingMix.between(factors, ends.get(0), ends.get(ends.size() - 1)))
        .orElseGet(() -> TrainingMix.of(factors));
  }

  public static RowLayout<PipelineState> layout(Config config) {
    return PipelineKeys.LAYOUTS.get(
        PipelineKeys.NETWORK_TYPES.indexOf(config.get(PipelineKeys.NETWORK_TYPE)));
  }

  /** The layout of a policy for pipelines, and none for any other. */
  static Optional<RowLayout<PipelineState>> layoutOf(SavedPolicy policy) {
    return PipelineKeys.LAYOUTS.stream().filter(policy.layout()::equals).findFirst();
  }

  private static int window(Config config, PipelineSpec spec, double rate) {
    int auto = Math.max(FEWEST_IN_A_WINDOW, spec.requestsIn(SLAS_IN_A_WINDOW, rate));
    return config.get(PipelineKeys.WINDOW).orElse(Math.min(PipelineKeys.MAX_WINDOW, auto));
  }

  /** The config with the policy's own network, to fine-tune it. Another kind's changes nothing. */
  public static Config withNetworkOf(Config config, SavedPolicy policy) {
    return layoutOf(policy).isPresent()
        ? config
            .with(PipelineKeys.NETWORK_TYPE, policy.networkType())
            .with(TrainingKeys.HIDDEN, policy.architecture().hidden())
        : config;
  }

  /** The config must name a workload file. */
  public static Trace trace(Config config, PipelineSpec spec) {

    return TraceReader.read(
        config.workloadFile().orElseThrow(),
        new TraceReader.Options(
            config.get(PipelineKeys.COLUMN),
            config.get(PipelineKeys.TIME_UNIT),
            config.get(PipelineKeys.DATES)),
        spec.applications());
  }
}
