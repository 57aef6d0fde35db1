package slotwise.eval.optimum;

import com.google.ortools.sat.BoolVar;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.LinearExpr;
import com.google.ortools.sat.LinearExprBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * A Boolean for each job, machine and start time, and a capacity constraint for each tick. Its
 * linear relaxation is close to the optimum, but it grows with the square of the durations.
 */
final class TimeIndexedModel extends Formulation {
  private static final long MAX_TERMS = 1_000_000;

  private record Candidate(int job, Start start, long cost, BoolVar chosen) {
    /** The model has no other variables, so they are numbered job after job. */
    int index() {
      return chosen.getIndex();
    }
  }

  private final LagrangianBound prices = new LagrangianBound();
  private final LinearExprBuilder cost = LinearExpr.newBuilder();
  private final List<List<Candidate>> byJob = new ArrayList<>();

  /** The candidates that would be running on a machine at a tick. */
  private final Map<Start, List<Candidate>> running = new LinkedHashMap<>();

  static boolean isSmallEnough(SearchSpace space) {
    double terms =
        IntStream.range(0, space.jobs.size())
            .mapToObj(space::of)
            .flatMap(List::stream)
            .mapToDouble(option -> (option.longestWait() + 1.0) * option.ticks())
            .sum();
    return terms * space.resources() <= MAX_TERMS;
  }

  TimeIndexedModel(SearchSpace space) {
    super(space);
    for (int job = 0; job < space.jobs.size(); job++) {
      byJob.add(addJob(job));
    }
    running.forEach(
        (place, candidates) -> {
          for (int r = 0; r < space.resources(); r++) {
            limitDemand(candidates, r, space.capacity(place.machine(), r));
          }
        });
    model.minimize(cost);
  }

  @Override
  double quickBound() {
    return prices.solve((double) space.knownCost);
  }

  @Override
  Start startOf(int job, CpSolver solved) {
    return byJob.get(job).stream()
        .filter(candidate -> solved.booleanValue(candidate.chosen()))
        .findFirst()
        .orElseThrow()
        .start();
  }

  private List<Candidate> addJob(int job) {
    var known = new Start(space.known.machine(job), space.known.start(job));
    List<Candidate> candidates = new ArrayList<>();
    for (SearchSpace.Option option : space.of(job)) {
      for (long wait = 0; wait <= option.longestWait(); wait++) {
        var start = new Start(option.machine(), space.jobs.arrival(job) + wait);
        BoolVar chosen = model.newBoolVar("");
        var candidate =
            new Candidate(job, start, space.costs.of(job, wait + option.ticks()), chosen);
        candidates.add(candidate);
        model.addHint(chosen, start.equals(known));
        cost.addTerm(chosen, candidate.cost());
        for (long tick = start.tick(); tick < start.tick() + option.ticks(); tick++) {
          running
              .computeIfAbsent(new Start(option.machine(), tick), unused -> new ArrayList<>())
              .add(candidate);
        }
      }
    }
    model.addExactlyOne(variables(candidates));
    prices.addJob(candidates.stream().mapToDouble(Candidate::cost).toArray());
    return candidates;
  }

  private void limitDemand(List<Candidate> candidates, int resource, int capacity) {
    ToIntFunction<Candidate> demand = candidate -> space.jobs.demand(candidate.job(), resource);
    model.addLessOrEqual(
        LinearExpr.weightedSum(
            variables(candidates), candidates.stream().mapToLong(demand::applyAsInt).toArray()),
        capacity);
    price(candidates, candidate -> demand.applyAsInt(candidate) / (double) capacity);
    // This follows from the sum, but tightens the relaxation.
    List<Candidate> overHalf =
        candidates.stream()
            .filter(candidate -> demand.applyAsInt(candidate) > capacity / 2)
            .toList();
    model.addAtMostOne(variables(overHalf));
    price(overHalf, candidate -> 1);
  }

  private void price(List<Candidate> candidates, ToDoubleFunction<Candidate> share) {
    prices.addCapacity(
        candidates.stream().mapToInt(Candidate::index).toArray(),
        candidates.stream().mapToDouble(share).toArray());
  }

  private static BoolVar[] variables(List<Candidate> candidates) {
    return candidates.stream().map(Candidate::chosen).toArray(BoolVar[]::new);
  }
}
