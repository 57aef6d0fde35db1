package slotwise.train.algorithm;

import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Selection;
import slotwise.env.Seeds;
import slotwise.env.observe.Layout;
import slotwise.train.learner.Initialisation;
import slotwise.train.learner.Learner;
import slotwise.train.learner.Optimiser;

/**
 * How to train.
 *
 * @param iterations updates by the algorithm
 * @param imitationIterations updates before those, which copy a teacher instead
 * @param fixedJobsets if positive, every update uses the same so many workloads
 * @param batchJobs otherwise each update draws fresh workloads until they hold this many jobs
 * @param rollouts episodes played on each workload, which share a baseline
 * @param discount how much a reward counts for each tick (or action) that it lies ahead
 * @param perturbation the size of the random steps of evolution strategies. Only they use it, and
 *     they ignore rollouts, baseline, discount and entropy bonus.
 * @param stopAfter training ends this many iterations after the best validation score
 * @param selections the ways of acting that validation chooses among
 */
public record TrainingConfig(
    long seed,
    List<Integer> hidden,
    Initialisation initialisation,
    AlgorithmName algorithm,
    int iterations,
    int imitationIterations,
    int fixedJobsets,
    int batchJobs,
    int rollouts,
    Baseline baseline,
    double discount,
    Optimiser optimiser,
    Ramp learningRate,
    Ramp entropyBonus,
    double perturbation,
    int validateEvery,
    int stopAfter,
    List<Selection> selections) {

  /** Which returns of a workload's rollouts are averaged into a baseline. */
  public enum Baseline {
    /** Those from the same simulated time. */
    TIME,
    /** Those from the same number of actions, as in the paper. */
    ACTION
  }

  /** A value that moves in a straight line over the algorithm's iterations. */
  public record Ramp(double start, double end) {}

  /** Whether any iteration copies a teacher, so that the task must have one. */
  public boolean imitates() {
    return imitationIterations > 0 || algorithm == AlgorithmName.IMITATION;
  }

  /** The same for costs that are so many times as large, against which the entropy bonus weighs. */
  public TrainingConfig forCostsTimes(double factor) {
    var bonus = new Ramp(factor * entropyBonus.start(), factor * entropyBonus.end());
    return new TrainingConfig(
        seed,
        hidden,
        initialisation,
        algorithm,
        iterations,
        imitationIterations,
        fixedJobsets,
        batchJobs,
        rollouts,
        baseline,
        discount,
        optimiser,
        learningRate,
        bonus,
        perturbation,
        validateEvery,
        stopAfter,
        selections);
  }

  /** A network with its first weights and its optimiser. */
  public Learner newLearner(Layout<?> layout) {
    var architecture = Architecture.of(layout, hidden);
    return new Learner(architecture, initialisation.draw(architecture, seed), optimiser);
  }

  RandomGenerator actionRandom(int iteration, long episode) {
    return Seeds.stream(seed, Seeds.Purpose.TRAINING_ACTIONS, iteration, episode);
  }

  public int totalIterations() {
    return imitationIterations + iterations;
  }

  /** The ramp's value at an iteration, counted from 0 and including imitation. */
  public double at(Ramp ramp, int iteration) {
    double share = Math.max(0, iteration - imitationIterations) / (double) Math.max(1, iterations);
    return ramp.start() + share * (ramp.end() - ramp.start());
  }
}
