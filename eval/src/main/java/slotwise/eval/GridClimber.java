package slotwise.eval;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleBiFunction;
import slotwise.agent.rules.Variant;
import slotwise.agent.rules.VariantGrid;

/**
 * Tunes a rule whose settings are too many to try: it changes one at a time, and keeps what helps.
 * It first tries every step of each axis on a few workloads, and then the nearest steps on more.
 */
public final class GridClimber<S, W> {
  private final VariantGrid<S> grid;
  private final ToDoubleBiFunction<Variant<S>, List<W>> score;
  private final Workers workers;

  /** The score of a variant on some workloads is asked for on any thread. Lower is better. */
  public GridClimber(
      VariantGrid<S> grid, ToDoubleBiFunction<Variant<S>, List<W>> score, Workers workers) {
    this.grid = grid;
    this.score = score;
    this.workers = workers;
  }

  /** The best point that it finds. */
  public List<Integer> best(List<W> few, List<W> more) {
    return climb(climb(grid.start(), Integer.MAX_VALUE, few), 1, more);
  }

  private List<Integer> climb(List<Integer> from, int reach, List<W> workloads) {
    // Points that differ only in a setting without effect have the same words, and are tried once.
    Map<String, Double> scores = new ConcurrentHashMap<>();
    List<Integer> best = from;
    for (int axis = 0; axis < from.size(); axis++) {
      List<List<Integer>> line = new ArrayList<>(List.of(best)); // It wins any tie.
      for (int step = 0; step < grid.steps().get(axis); step++) {
        if (step != best.get(axis) && Math.abs(step - best.get(axis)) <= reach) {
          List<Integer> point = new ArrayList<>(best);
          point.set(axis, step);
          line.add(point);
        }
      }
      Map<String, Variant<S>> untried = new HashMap<>();
      line.stream()
          .map(grid.variantAt())
          .forEach(variant -> untried.put(variant.settings(), variant));
      untried.keySet().removeAll(scores.keySet());
      List<Variant<S>> variants = List.copyOf(untried.values());
      workers.run(
          variants.size(),
          (worker, i) ->
              scores.put(
                  variants.get(i).settings(), score.applyAsDouble(variants.get(i), workloads)));
      best =
          Collections.min(
              line,
              Comparator.comparing(point -> scores.get(grid.variantAt().apply(point).settings())));
    }
    return best;
  }
}
