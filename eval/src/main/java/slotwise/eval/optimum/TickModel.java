package slotwise.eval.optimum;

import com.google.ortools.sat.BoolVar;
import com.google.ortools.sat.CpModel;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.LinearExpr;
import com.google.ortools.sat.LinearExprBuilder;
import com.google.ortools.sat.Literal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A Boolean for each job, machine and start time, and a capacity constraint for each tick. Its
 * linear relaxation is close to the optimum, but it grows with the square of the durations.
 */
final class TickModel implements Formulation {
  private static final long MAX_TERMS = 1_000_000;

  private record Candidate(int job, Start start, BoolVar chosen) {}

  private final Choices choices;
  private final CpModel model = new CpModel();
  private final LinearExprBuilder cost = LinearExpr.newBuilder();
  private final List<List<Candidate>> byJob = new ArrayList<>();

  /** The candidates that would be running on a machine at a tick. */
  private final Map<Start, List<Candidate>> running = new LinkedHashMap<>();

  static boolean isSmallEnough(Choices choices) {
    double terms =
        IntStream.range(0, choices.jobs.size())
            .mapToObj(choices::of)
            .flatMap(List::stream)
            .mapToDouble(option -> (option.longestWait() + 1.0) * option.ticks())
            .sum();
    return terms * choices.resources() <= MAX_TERMS;
  }

  TickModel(Choices choices) {
    this.choices = choices;
    for (int job = 0; job < choices.jobs.size(); job++) {
      byJob.add(addJob(job));
    }
    running.forEach(
        (place, candidates) -> {
          for (int r = 0; r < choices.resources(); r++) {
            limitDemand(candidates, r, choices.capacity(place.machine(), r));
          }
        });
    model.minimize(cost);
  }

  @Override
  public CpModel model() {
    return model;
  }

  @Override
  public Start startOf(int job, CpSolver solved) {
    return byJob.get(job).stream()
        .filter(candidate -> solved.booleanValue(candidate.chosen()))
        .findFirst()
        .orElseThrow()
        .start();
  }

  private List<Candidate> addJob(int job) {
    var known = new Start(choices.known.machine(job), choices.known.start(job));
    List<Candidate> candidates = new ArrayList<>();
    for (Choices.Option option : choices.of(job)) {
      for (long wait = 0; wait <= option.longestWait(); wait++) {
        var start = new Start(option.machine(), choices.jobs.arrival(job) + wait);
        var candidate = new Candidate(job, start, model.newBoolVar(""));
        candidates.add(candidate);
        model.addHint(candidate.chosen(), start.equals(known));
        cost.addTerm(candidate.chosen(), choices.costs.of(job, wait + option.ticks()));
        for (long tick = start.tick(); tick < start.tick() + option.ticks(); tick++) {
          running
              .computeIfAbsent(new Start(option.machine(), tick), unused -> new ArrayList<>())
              .add(candidate);
        }
      }
    }
    model.addExactlyOne(candidates.stream().map(Candidate::chosen).toArray(Literal[]::new));
    return candidates;
  }

  private void limitDemand(List<Candidate> candidates, int resource, int capacity) {
    LinearExprBuilder used = LinearExpr.newBuilder();
    List<Literal> overHalf = new ArrayList<>();
    for (Candidate candidate : candidates) {
      int demand = choices.jobs.demand(candidate.job(), resource);
      used.addTerm(candidate.chosen(), demand);
      if (demand > capacity / 2) {
        overHalf.add(candidate.chosen());
      }
    }
    model.addLessOrEqual(used, capacity);
    model.addAtMostOne(overHalf); // It follows from the sum, but tightens the relaxation.
  }
}
