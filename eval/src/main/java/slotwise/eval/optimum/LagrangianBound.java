package slotwise.eval.optimum;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A Lagrangian bound. Each job takes its cheapest candidate and pays for the capacity that it uses,
 * and the worth of all capacity is given back. At any prices, that total is a lower bound. Moving
 * prices towards the excess demand brings it near the linear relaxation's, long before CP-SAT has
 * solved that for a large jobset.
 */
final class LagrangianBound {
  private static final int ROUNDS = 1_500;
  private static final int PATIENCE = 25;
  private static final double STEP_DECAY = 0.7;
  private static final double MOMENTUM = 0.8;
  private static final double ROUNDING_MARGIN = 1 - 1e-9;

  /** The chosen ones among these candidates may use shares that sum to at most 1. */
  private static final class Capacity {
    final int[] candidates;
    final double[] shares;
    double price;
    double direction;

    Capacity(int[] candidates, double[] shares) {
      this.candidates = candidates;
      this.shares = shares;
    }
  }

  private final List<Capacity> capacities = new ArrayList<>();
  private final List<double[]> costsByJob = new ArrayList<>();

  /** Candidates are numbered from 0, job after job. */
  void addJob(double[] costs) {
    costsByJob.add(costs);
  }

  void addCapacity(int[] candidates, double[] shares) {
    capacities.add(new Capacity(candidates, shares));
  }

  /** The cost of a known schedule sets the size of the steps. */
  double solve(double knownCost) {
    double[] costs = costsByJob.stream().flatMapToDouble(Arrays::stream).toArray();
    double[] taken = new double[costs.length];
    double best = 0;
    double step = 1;
    for (int round = 0, stale = 0; round < ROUNDS && best < knownCost; round++) {
      double bound = takeCheapest(costs.clone(), taken);
      stale = bound > best ? 0 : stale + 1;
      best = Math.max(best, bound);
      step *= stale > 0 && stale % PATIENCE == 0 ? STEP_DECAY : 1;
      movePrices(taken, step * (knownCost - bound));
    }
    return best * ROUNDING_MARGIN;
  }

  private double takeCheapest(double[] priced, double[] taken) {
    double total = 0;
    for (Capacity capacity : capacities) {
      total -= capacity.price;
      for (int i = 0; capacity.price > 0 && i < capacity.candidates.length; i++) {
        priced[capacity.candidates[i]] += capacity.price * capacity.shares[i];
      }
    }
    Arrays.fill(taken, 0);
    int first = 0;
    for (double[] job : costsByJob) {
      int cheapest = first;
      for (int candidate = first; candidate < first + job.length; candidate++) {
        cheapest = priced[candidate] < priced[cheapest] ? candidate : cheapest;
      }
      taken[cheapest] = 1;
      total += priced[cheapest];
      first += job.length;
    }
    return total;
  }

  private void movePrices(double[] taken, double hopedGain) {
    double squares = 0;
    for (Capacity capacity : capacities) {
      double excess = -1;
      for (int i = 0; i < capacity.candidates.length; i++) {
        excess += taken[capacity.candidates[i]] * capacity.shares[i];
      }
      double direction = excess + MOMENTUM * capacity.direction;
      capacity.direction = capacity.price > 0 ? direction : Math.max(0, direction);
      squares += capacity.direction * capacity.direction;
    }
    for (Capacity capacity : capacities) {
      double move = squares == 0 ? 0 : hopedGain * capacity.direction / squares;
      capacity.price = Math.max(0, capacity.price + move);
    }
  }
}
