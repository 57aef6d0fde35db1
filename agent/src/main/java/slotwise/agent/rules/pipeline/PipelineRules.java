package slotwise.agent.rules.pipeline;

import static slotwise.agent.rules.Variant.only;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import slotwise.agent.Policy;
import slotwise.agent.rules.RuleInfo;
import slotwise.agent.rules.Variant;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.PipelineLayout;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;

/** The built-in rules for pipelines. To add one, add an entry to the table. */
public final class PipelineRules {
  /**
   * What a config says about the rules.
   *
   * @param edForwards whether the ed rules forward slack
   */
  public record Options(SlackRule grandslam, boolean edForwards) {
    private Due equalBudgets() {
      return SlackRule.budgets(false, edForwards);
    }
  }

  private record Entry(
      String name,
      String description,
      BiFunction<PipelineSpec, Options, List<Variant<PipelineState>>> variants) {}

  private static final List<Entry> TABLE =
      List.of(
          new Entry(
              "grandslam",
              "Serves the request with the least slack, in the largest batch that it has time for.",
              (spec, options) -> only(options::grandslam)),
          new Entry(
              "fifo",
              "Runs requests one at a time in order of entry, on instances of each application's own.",
              (spec, options) -> only(Unshared::new)),
          new Entry(
              "fifo-shared",
              "Runs requests one at a time in order of entry, on instances that applications share.",
              (spec, options) -> only(() -> SlackRule.of(Due.ENTRY, OptionalInt.of(1)))),
          new Entry(
              "ed-30",
              "Divides each deadline equally among the stages, and runs batches of up to 30.",
              (spec, options) ->
                  only(() -> SlackRule.of(options.equalBudgets(), OptionalInt.of(30)))),
          new Entry(
              "ed-50",
              "Divides each deadline equally among the stages, and runs batches of up to 50.",
              (spec, options) ->
                  only(() -> SlackRule.of(options.equalBudgets(), OptionalInt.of(50)))),
          new Entry(
              "ed-dyn",
              "Divides each deadline equally among the stages, and sizes batches as grandslam does.",
              (spec, options) ->
                  only(() -> SlackRule.of(options.equalBudgets(), OptionalInt.empty()))),
          new Entry(
              "edf-30",
              "Serves the earliest deadline first, and runs batches of up to 30.",
              (spec, options) -> only(() -> SlackRule.of(Due.DEADLINE, OptionalInt.of(30)))),
          new Entry(
              "edf-50",
              "Serves the earliest deadline first, and runs batches of up to 50.",
              (spec, options) -> only(() -> SlackRule.of(Due.DEADLINE, OptionalInt.of(50)))),
          new Entry(
              "edf-dyn",
              "Serves the earliest deadline first, and sizes batches as grandslam does.",
              (spec, options) -> only(() -> SlackRule.of(Due.DEADLINE, OptionalInt.empty()))),
          new Entry(
              "greedy",
              "Serves the earliest deadline first, in the largest batch there is.",
              (spec, options) ->
                  only(() -> new Greedy(Due.DEADLINE, Greedy.UNLIMITED, EarlyDrop.NEVER))),
          new Entry(
              "greedy-drop",
              "Works as greedy does, but may drop requests that would miss their deadline anyway.",
              (spec, options) -> Greedy.variants(spec)),
          new Entry(
              "clipper",
              "Raises the batch size while batches meet a latency target, and lowers it when one does not.",
              (spec, options) -> Clipper.variants(spec)),
          new Entry(
              "deferred",
              "Waits for as long as a batch with one more request would still be in time.",
              (spec, options) -> Deferred.variants(spec)),
          new Entry(
              "paced",
              "Works as greedy-drop does, but spreads the starts of a stage's instances evenly in time.",
              (spec, options) -> Paced.variants(spec)),
          new Entry(
              "forecast",
              "Weighs each batch and wait by the misses that it forecasts, as an untrained policy does.",
              (spec, options) -> ForecastRule.variants()));

  public static final List<String> NAMES = TABLE.stream().map(Entry::name).toList();

  private PipelineRules() {}

  public static List<RuleInfo> describe() {
    return TABLE.stream().map(rule -> new RuleInfo(rule.name, rule.description)).toList();
  }

  /** The settings of a rule that tuning chooses among. */
  public static List<Variant<PipelineState>> variants(
      String name, PipelineSpec spec, Options options) {
    if (!NAMES.contains(name)) {
      throw new IllegalArgumentException("No rule is named " + name);
    }
    return TABLE.get(NAMES.indexOf(name)).variants.apply(spec, options);
  }

  /** Greedy batching with early dropping, on the queues as a network sees them. */
  public static Policy<PipelineState> teacher(PipelineSpec spec) {
    return new Greedy(
        PipelineLayout.ORDER,
        Greedy.UNLIMITED,
        spec.dropping() ? EarlyDrop.withMargin(1.5) : EarlyDrop.NEVER);
  }
}
