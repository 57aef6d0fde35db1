package slotwise.train;

import java.util.List;
import slotwise.agent.network.Selection;

/**
 * How to train.
 *
 * @param iterations policy-gradient updates
 * @param imitationIterations updates before those, which copy a teacher instead
 * @param fixedJobsets if positive, every update uses the same so many workloads
 * @param batchJobs otherwise each update draws fresh workloads until they hold this many jobs
 * @param rollouts episodes played on each workload, which share a baseline
 * @param discount how much a reward counts for each tick (or action) that it lies ahead
 * @param perturbation if positive, the gradient comes from {@link slotwise.train.rollout.Evolution}
 *     with steps of this size, and rollouts, baseline, discount and entropy bonus play no part
 * @param stopAfter training ends this many iterations after the best validation score
 * @param selections the ways of acting that validation chooses among
 */
public record TrainingConfig(
    long seed,
    List<Integer> hidden,
    Initialisation initialisation,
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

  /** The first weights. Biases start at zero. */
  public enum Initialisation {
    /** Normal with deviation 0.01, as in the DeepRM paper's code. */
    PAPER,
    /** Scaled to each layer's inputs, with a small last layer so that the first policy is even. */
    HE
  }

  /** Which returns of a workload's rollouts are averaged into a baseline. */
  public enum Baseline {
    /** Those from the same simulated time. */
    TIME,
    /** Those from the same number of actions, as in the paper. */
    ACTION
  }

  /** The ND4J updater. */
  public enum Optimiser {
    ADAM,
    RMSPROP
  }

  /** A value that moves in a straight line over the policy-gradient iterations. */
  public record Ramp(double start, double end) {}

  public int totalIterations() {
    return imitationIterations + iterations;
  }

  /** The ramp's value at an iteration, counted from 0 and including imitation. */
  public double at(Ramp ramp, int iteration) {
    double share = Math.max(0, iteration - imitationIterations) / (double) Math.max(1, iterations);
    return ramp.start() + share * (ramp.end() - ramp.start());
  }
}
