package slotwise.experiment.config;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import slotwise.agent.rules.pipeline.PipelineRules;
import slotwise.agent.rules.pipeline.SlackRule;
import slotwise.env.InputException;
import slotwise.env.io.Timestamps;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PoissonRequests;
import slotwise.env.pipeline.RequestWorkloads;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.Stage;
import slotwise.env.pipeline.Trace;
import slotwise.env.pipeline.TraceReader;
import slotwise.env.pipeline.TracedRequests;

/** Reads the keys of a config for pipelines. */
public final class PipelineConfig {
  private static final int MAX_APPLICATIONS = 64;
  private static final int MAX_STAGES = 256;
  private static final double MIN_RATE = 0.001;
  private static final double MAX_RATE = 1_000_000;
  private static final int AUTO_TEST_REQUESTS = 60_000;

  private static final int FEWEST_IN_AN_EPISODE = 3_000;
  private static final int FEWEST_IN_A_WINDOW = 500;
  private static final int SLAS_IN_A_WINDOW = 4;
  private static final int MAX_WINDOW = 100_000;

  private PipelineConfig() {}

  static boolean isNamedKey(String key) {
    return key.startsWith(StageConfig.SECTION) || key.startsWith(ApplicationConfig.SECTION);
  }

  static void checkKey(Setting setting) {
    NamedKeys.check(
        setting,
        setting.key().startsWith(StageConfig.SECTION)
            ? StageConfig.FIELDS
            : ApplicationConfig.FIELDS);
  }

  /**
   * Where a layer names a user's file, the bundled figures that it stands for must not win over it.
   */
  static void giveWayToFiles(Map<String, Setting> layer, Map<String, Setting> inherited) {
    Predicate<String> names = key -> layer.containsKey(key) && !layer.get(key).is("none");
    // A config's rate for Poisson arrivals does not rescale a file that it never named.
    if (names.test("workload.file")
        && Objects.requireNonNull(inherited.get("workload.file")).is("none")) {
      inherited.computeIfPresent(
          "workload.arrivalRate",
          (key, rate) -> rate.isFromCommandLine() ? rate : rate.withText("none"));
    }
    if (names.test(StageConfig.MEASUREMENTS)) {
      inherited
          .values()
          .removeIf(setting -> setting.isFromBundledConfig() && setting.key().endsWith(".latency"));
    }
  }

  public static PipelineSpec spec(Config settings) {
    List<String> names = NamedKeys.names(settings, ApplicationConfig.SECTION);
    if (names.size() > MAX_APPLICATIONS) {
      throw tooMany(names.size(), "applications", MAX_APPLICATIONS);
    }
    var stages = new StageConfig(settings);
    List<ApplicationConfig> applications =
        names.stream().map(name -> new ApplicationConfig(settings, name, stages)).toList();
    List<String> used =
        applications.stream().flatMap(one -> one.stageNames().stream()).distinct().toList();
    if (used.size() > MAX_STAGES) {
      throw tooMany(used.size(), "stages", MAX_STAGES);
    }
    return new PipelineSpec(
        used.stream().map(stages::stage).toList(),
        applications.stream().map(one -> one.application(used)).toList(),
        settings.get("pipeline.dropping").flag(),
        settings.get("pipeline.trueTimeFactor").number(0.01, 100),
        settings.get("pipeline.noise").number(0, 10),
        settings.get("grandslam.referenceBatch").whole(1, Stage.MAX_BATCH));
  }

  private static InputException tooMany(int count, String what, int limit) {
    return new InputException(
        "The config has %d %s, and the limit is %d.".formatted(count, what, limit));
  }

  public static PipelineRules.Options rules(Config settings) {
    Due budgets =
        SlackRule.budgets(
            settings.get("grandslam.proportionalSlack").flag(),
            settings.get("grandslam.forwarding").flag());
    int fixedBatch = settings.get("grandslam.fixedBatch").whole(1, Stage.MAX_BATCH);
    return new PipelineRules.Options(
        new SlackRule(
            settings.get("grandslam.reordering").flag() ? budgets : Due.ENTRY,
            budgets,
            settings.get("grandslam.dynamicBatching").flag()
                ? OptionalInt.empty()
                : OptionalInt.of(fixedBatch),
            settings.get("grandslam.completionEstimates").flag(),
            settings.get("grandslam.whenLate").oneOf(List.of("largest", "one")).equals("one")),
        settings.get("ed.forwarding").flag());
  }

  public static RequestWorkloads workloads(Config settings, PipelineSpec spec) {
    Setting rate = settings.get("workload.arrivalRate");

    int validationRequests = settings.get("train.validationRequests").whole(1, 1_000_000);
    long seed = settings.get("workload.seed").anyWhole();
    if (settings.workloadFile().isPresent()) {
      Trace trace = trace(settings, spec);
      double speed = rate.is("none") ? 1 : rate.number(MIN_RATE, MAX_RATE) / trace.meanRate();
      return new TracedRequests(
          spec,
          trace,
          speed,
          window(settings, spec, speed * trace.meanRate()),
          validationRequests,
          seed);
    }
    double perSecond = rate.number(MIN_RATE, MAX_RATE);
    Setting length = settings.get("workload.requests");
    int requests =
        length.is("auto")
            ? Math.max(FEWEST_IN_AN_EPISODE, spec.requestsIn(PipelineSpec.STEADY_SLAS, perSecond))
            : length.whole(2, Requests.MAX);
    Setting episodes = settings.get("eval.episodes");
    int validationEpisodes = Math.max(1, validationRequests / requests);
    int testEpisodes =
        episodes.is("auto")
            ? Math.max(1, AUTO_TEST_REQUESTS / requests)
            : episodes.whole(1, 1_000_000);
    if ((long) testEpisodes * requests > Requests.MAX) {
      throw episodes.error(
          "that makes more than "
              + Requests.MAX
              + " requests, which is the limit. Lower it, or workload.requests.");
    }
    return new PoissonRequests(
        spec,
        perSecond,
        new PoissonRequests.Sizes(
            requests, window(settings, spec, perSecond), validationEpisodes, testEpisodes),
        seed);
  }

  private static int window(Config settings, PipelineSpec spec, double rate) {
    Setting window = settings.get("train.window");
    return window.is("auto")
        ? Math.min(
            MAX_WINDOW, Math.max(FEWEST_IN_A_WINDOW, spec.requestsIn(SLAS_IN_A_WINDOW, rate)))
        : window.whole(2, MAX_WINDOW);
  }

  /** The config must name a workload file. */
  public static Trace trace(Config settings, PipelineSpec spec) {
    Setting column = settings.get("workload.column");
    return TraceReader.read(
        settings.workloadFile().orElseThrow(),
        new TraceReader.Options(
            column.is("auto") ? Optional.empty() : Optional.of(column.text()),
            settings.get("workload.timeUnit").choice(Trace.Unit.class),
            settings.get("workload.dates").choice(Timestamps.Order.class)),
        spec.applications());
  }
}
