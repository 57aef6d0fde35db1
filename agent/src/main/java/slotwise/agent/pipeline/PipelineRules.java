package slotwise.agent.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import slotwise.agent.Policy;
import slotwise.agent.rules.Variant;
import slotwise.env.pipeline.Due;
import slotwise.env.pipeline.PipelineLayout;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;

/** The built-in rules for pipelines, by name, with the settings that tuning chooses among. */
public final class PipelineRules {
  public static final List<String> NAMES =
      List.of(
          "grandslam",
          "fifo",
          "fifo-shared",
          "ed-30",
          "ed-50",
          "ed-dyn",
          "edf-30",
          "edf-50",
          "edf-dyn",
          "greedy",
          "greedy-drop",
          "clipper",
          "deferred");

  /**
   * What a config says about the rules.
   *
   * @param edForwards whether the ed rules forward slack
   */
  public record Options(SlackRule grandslam, boolean edForwards) {}

  private static final List<Double> MARGINS = List.of(0.5, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5);
  private static final List<Double> FEWER_MARGINS = List.of(1.0, 1.5, 2.0);

  private PipelineRules() {}

  public static List<Variant<PipelineState>> variants(
      String name, PipelineSpec spec, Options options) {
    return switch (name) {
      case "grandslam" -> only(options.grandslam());
      case "fifo" -> only(new Unshared());
      case "fifo-shared" -> only(SlackRule.of(Due.ENTRY, OptionalInt.of(1)));
      case "ed-30", "ed-50", "ed-dyn" ->
          only(SlackRule.of(SlackRule.budgets(false, options.edForwards()), batchIn(name)));
      case "edf-30", "edf-50", "edf-dyn" -> only(SlackRule.of(Due.DEADLINE, batchIn(name)));
      case "greedy" -> only(new Greedy(Due.DEADLINE, Greedy.UNLIMITED, EarlyDrop.NEVER));
      case "greedy-drop" ->
          greedy(
                  spec,
                  MARGINS,
                  List.of(Greedy.UNLIMITED, 1.0, 0.75, 0.5),
                  Due.DEADLINE,
                  Due.URGENCY)
              .map(rule -> new Variant<>(rule.settings(), () -> rule))
              .toList();
      case "clipper" -> clipper(spec);
      case "deferred" -> deferred(spec);
      default -> throw new IllegalArgumentException(name);
    };
  }

  /** Greedy batching with early dropping, on the queues as a network sees them. */
  public static Policy<PipelineState> teacher(PipelineSpec spec) {
    return new Greedy(
        PipelineLayout.ORDER,
        Greedy.UNLIMITED,
        spec.dropping() ? EarlyDrop.withMargin(1.5) : EarlyDrop.NEVER);
  }

  private static List<Variant<PipelineState>> only(Policy<PipelineState> rule) {
    return List.of(new Variant<>("", () -> rule));
  }

  private static OptionalInt batchIn(String name) {
    String size = name.substring(name.indexOf('-') + 1);
    return size.equals("dyn") ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(size));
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
