package slotwise.agent.rules.pipeline;

import static slotwise.agent.rules.Variant.only;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.stream.Stream;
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

  private static final List<Double> MARGINS = List.of(0.5, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5);
  private static final List<Double> FEWER_MARGINS = List.of(1.0, 1.5, 2.0);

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
              (spec, options) -> greedyDrop(spec)),
          new Entry(
              "clipper",
              "Raises the batch size while batches meet a latency target, and lowers it when one does not.",
              (spec, options) -> clipper(spec)),
          new Entry(
              "deferred",
              "Waits for as long as a batch with one more request would still be in time.",
              (spec, options) -> deferred(spec)));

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

  private static List<EarlyDrop> drops(PipelineSpec spec, List<Double> margins) {
    Stream<EarlyDrop> early =
        spec.dropping() ? margins.stream().map(EarlyDrop::withMargin) : Stream.empty();
    return Stream.concat(early, Stream.of(EarlyDrop.NEVER)).toList();
  }

  private static Stream<Greedy> greedy(
      PipelineSpec spec, List<Double> margins, List<Double> budgetShares, Due... orders) {
    List<Greedy> rules = new ArrayList<>();
    for (Due order : orders) {
      for (double share : budgetShares) {
        drops(spec, margins).forEach(drop -> rules.add(new Greedy(order, share, drop)));
      }
    }
    return rules.stream();
  }

  private static List<Variant<PipelineState>> greedyDrop(PipelineSpec spec) {
    List<Double> budgetShares = List.of(Greedy.UNLIMITED, 1.0, 0.75, 0.5);
    return greedy(spec, MARGINS, budgetShares, Due.DEADLINE, Due.URGENCY)
        .map(rule -> new Variant<>(rule.settings(), () -> rule))
        .toList();
  }

  private static List<Variant<PipelineState>> clipper(PipelineSpec spec) {
    List<Variant<PipelineState>> variants = new ArrayList<>();
    for (double target : List.of(1.0, 1.5, 0.75, 0.5)) {
      for (int increase : List.of(1, 4)) {
        for (EarlyDrop drop : drops(spec, FEWER_MARGINS)) {
          var options = new Clipper.Options(target, increase, drop);
          variants.add(new Variant<>(options.settings(), () -> new Clipper(options)));
        }
      }
    }
    return variants;
  }

  private static List<Variant<PipelineState>> deferred(PipelineSpec spec) {
    List<Variant<PipelineState>> variants = new ArrayList<>();
    for (double reserve : List.of(0.0, 0.05, 0.15, 0.3, 0.45, 0.6)) {
      for (double leastGain : List.of(0.0, 10.0, 40.0)) {
        greedy(spec, FEWER_MARGINS, List.of(Greedy.UNLIMITED, 0.75), Due.URGENCY)
            .map(otherwise -> new Deferred(reserve, leastGain, otherwise))
            .forEach(rule -> variants.add(new Variant<>(rule.settings(), () -> rule)));
      }
    }
    return variants;
  }
}
