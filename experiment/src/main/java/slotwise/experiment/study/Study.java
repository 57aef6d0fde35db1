package slotwise.experiment.study;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import slotwise.env.generate.GeneratedWorkloads;
import slotwise.eval.Workers;
import slotwise.experiment.Kinds;
import slotwise.experiment.cluster.ClusterExperiment;
import slotwise.experiment.sweep.Cell;
import slotwise.experiment.sweep.CellResult;
import slotwise.experiment.sweep.RunResult;
import slotwise.experiment.sweep.SweepResults;

/**
 * The study's figures, all worked out from its finished run folders.
 *
 * @param byLoad each policy's mean slowdown at each rate, trained or tuned for that rate
 * @param transfer for each recipe, the mean slowdown of each rate's policy at every rate
 * @param objectives both figures, for policies that were trained or tuned for either
 */
public record Study(
    StudyPlan plan,
    SweepResults results,
    Matrix byLoad,
    Map<String, Matrix> transfer,
    ByLength byLength,
    Matrix objectives) {
  public static final String MIXED = "mixed loads";
  public static final String SLOWDOWN = "meanSlowdown";
  public static final String COMPLETION_TIME = "meanCompletionTime";
  private static final String RATE = "arrival rate";

  /** Tests each policy at the other loads and by job length, which takes a while. */
  public static Study of(StudyPlan plan, SweepResults results, int threads) throws IOException {
    try (var workers = new Workers(threads)) {
      return of(plan, results, workers);
    }
  }

  private static Study of(StudyPlan plan, SweepResults results, Workers workers)
      throws IOException {
    Map<String, Matrix> transfer = new LinkedHashMap<>();
    for (String recipe : StudyPlan.RECIPES) {
      transfer.put(recipe, transfer(plan, results, recipe, workers));
    }
    return new Study(
        plan,
        results,
        byLoad(plan, results),
        transfer,
        ByLength.of(
            plan,
            results,
            withRules(results, recipe -> plan.atRate(recipe, plan.focus())).rules(),
            workers),
        objectives(plan, results));
  }

  public List<Matrix> matrices() {
    List<Matrix> all = new ArrayList<>(List.of(byLoad));
    all.addAll(transfer.values());
    all.addAll(List.of(byLength.slowdown(), byLength.heldBack(), byLength.holding(), objectives));
    return all;
  }

  public CellResult at(String recipe, String rate) {
    return results.of(plan.atRate(recipe, rate));
  }

  public Matrix transfer(String recipe) {
    return Objects.requireNonNull(transfer.get(recipe));
  }

  /** The offered load, as a share of capacity, that one arrival a tick makes. */
  public double loadPerArrival() {
    ClusterExperiment experiment = Kinds.CLUSTER.experiment(rulesAt(plan.focus()).cell().config());
    return ((GeneratedWorkloads) experiment.workloads()).mix().loadPerArrival(experiment.cluster());
  }

  /** The cell that holds the rules' scores at this rate. */
  public CellResult rulesAt(String rate) {
    return withRules(results, recipe -> plan.atRate(recipe, rate));
  }

  public static String trainedAt(String rate) {
    return "rate " + rate;
  }

  public static String forSlowdown(String policy) {
    return policy + " for slowdown";
  }

  public static String forCompletionTime(String policy) {
    return policy + " for completion time";
  }

  private static Matrix byLoad(StudyPlan plan, SweepResults results) {
    var matrix = new Matrix("slowdownByRate", "Mean slowdown against load", RATE, plan.rates());
    for (String recipe : StudyPlan.RECIPES) {
      matrix.add(recipe, rate -> results.of(plan.atRate(recipe, rate)).learned());
    }
    for (String rule : withRules(results, recipe -> plan.atRate(recipe, plan.focus())).rules()) {
      matrix.add(rule, rate -> withRules(results, recipe -> plan.atRate(recipe, rate)).score(rule));
    }
    return matrix;
  }

  private static Matrix transfer(
      StudyPlan plan, SweepResults results, String recipe, Workers workers) throws IOException {
    var matrix =
        new Matrix(
            "transfer:" + recipe,
            "Mean slowdown of " + recipe + ", by what it was trained on",
            RATE + " of the test",
            plan.rates());
    var otherLoads = new OtherLoads(plan, recipe, workers);
    for (String rate : plan.rates()) {
      matrix.add(trainedAt(rate), otherLoads.of(results.of(plan.atRate(recipe, rate))));
    }
    matrix.add(MIXED, otherLoads.of(results.of(plan.mixed(recipe))));
    return matrix;
  }

  private static Matrix objectives(StudyPlan plan, SweepResults results) {
    var matrix =
        new Matrix(
            "objectives",
            "The two objectives at rate " + plan.focus(),
            "figure",
            List.of(SLOWDOWN, COMPLETION_TIME));
    addObjective(matrix, results, recipe -> plan.atRate(recipe, plan.focus()), Study::forSlowdown);
    addObjective(matrix, results, plan::forCompletionTime, Study::forCompletionTime);
    return matrix;
  }

  private static void addObjective(
      Matrix matrix,
      SweepResults results,
      Function<String, Cell> cells,
      UnaryOperator<String> name) {
    for (String recipe : StudyPlan.RECIPES) {
      CellResult cell = results.of(cells.apply(recipe));
      matrix.add(name.apply(recipe), figure -> cell.figure(RunResult.LEARNED, figure));
    }
    CellResult cell = withRules(results, cells);
    cell.rules().forEach(rule -> matrix.add(name.apply(rule), figure -> cell.figure(rule, figure)));
  }

  /**
   * Both recipes' cells test the same rules on the same jobs, so either serves unless it failed.
   */
  private static CellResult withRules(SweepResults results, Function<String, Cell> cells) {
    return StudyPlan.RECIPES.stream()
        .map(cells.andThen(results::of))
        .max(Comparator.comparingInt(cell -> cell.runs().size()))
        .orElseThrow();
  }
}
