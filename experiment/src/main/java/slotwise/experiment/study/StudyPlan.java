package slotwise.experiment.study;

import java.math.BigDecimal;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.experiment.Configs;
import slotwise.experiment.cluster.WorkloadConfig;
import slotwise.experiment.config.Setting;
import slotwise.experiment.config.ValueType;
import slotwise.experiment.sweep.Cell;
import slotwise.experiment.sweep.Grid;

/** The cells of the DeepRM paper's study, for each recipe. */
public final class StudyPlan {
  public static final List<String> RECIPES = List.of("deeprm", "deeprm-paper");

  static final String RATE = "workload.arrivalRate";
  private static final String MIXED_RATES = "train.arrivalRates";
  private static final List<String> OWN_KEYS =
      List.of(RATE, MIXED_RATES, "workload.load", "workload.file", "objective");
  private static final int MAX_RATES = 100;
  private static final double PAPER_FOCUS = 0.7;

  private final List<String> rates;
  private final List<String> assignments;

  /** The assignments apply to both recipes. */
  public StudyPlan(String rates, List<String> assignments) {
    this.rates =
        ValueType.numbers(WorkloadConfig.MIN_RATE, WorkloadConfig.MAX_RATE, MAX_RATES)
            .read(
                new Setting(
                    "the list", List.of(rates.strip().split("\\s*,\\s*", -1)), true, "--rates"))
            .stream()
            .sorted()
            .distinct()
            .map(rate -> BigDecimal.valueOf(rate).stripTrailingZeros().toPlainString())
            .toList();
    this.assignments = assignments;
    for (String key : OWN_KEYS) {
      if (Grid.sets(assignments, key)) {
        throw new InputException(
            "--set "
                + key
                + ": the study chooses its own jobs and objectives. Use --rates, or sweep.");
      }
    }
  }

  public List<String> rates() {
    return rates;
  }

  /** The rate that is looked at closely: the paper's, or the nearest to it. */
  public String focus() {
    return rates.stream()
        .min(Comparator.comparingDouble(rate -> Math.abs(Double.parseDouble(rate) - PAPER_FOCUS)))
        .orElseThrow();
  }

  public List<Cell> cells() {
    return Stream.of(
            RECIPES.stream().map(this::mixed),
            RECIPES.stream().map(this::forCompletionTime),
            rates.stream().flatMap(rate -> RECIPES.stream().map(recipe -> atRate(recipe, rate))))
        .flatMap(cells -> cells)
        .toList();
  }

  public Cell atRate(String recipe, String rate) {
    return cell(recipe, "rate", rate, RATE + "=" + rate);
  }

  Cell mixed(String recipe) {
    return cell(recipe, "rate", "mixed", RATE + "=" + focus(), MIXED_RATES + "=" + rates);
  }

  public Cell forCompletionTime(String recipe) {
    return cell(
        recipe, "objective", "completionTime", RATE + "=" + focus(), "objective=completionTime");
  }

  private Cell cell(String recipe, String key, String label, String... own) {
    Map<String, String> labels = new LinkedHashMap<>();
    labels.put("recipe", recipe);
    labels.put(key, label);
    return new Cell(
        labels, Configs.load(recipe).withOption("--set", assignments).with(List.of(own)));
  }
}
