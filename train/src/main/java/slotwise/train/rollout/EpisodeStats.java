package slotwise.train.rollout;

import java.util.Arrays;

/**
 * Totals over some episodes.
 *
 * @param rows what went through the network to be learned from
 * @param cost the objective, summed over jobs
 * @param negLogProb minus the log probability of the action, summed over the sampled decisions
 */
public record EpisodeStats(
    long steps, long rows, long jobs, double cost, long sampledDecisions, double negLogProb) {
  static final EpisodeStats ZERO = new EpisodeStats(0, 0, 0, 0, 0, 0);

  /** Adds them in the order given. */
  public static EpisodeStats sum(EpisodeStats... parts) {
    return Arrays.stream(parts).reduce(ZERO, EpisodeStats::plus);
  }

  EpisodeStats plus(EpisodeStats other) {
    return new EpisodeStats(
        steps + other.steps,
        rows + other.rows,
        jobs + other.jobs,
        cost + other.cost,
        sampledDecisions + other.sampledDecisions,
        negLogProb + other.negLogProb);
  }

  /** The mean objective per job. */
  public double score() {
    return cost / Math.max(1, jobs);
  }

  public double entropy() {
    return negLogProb / Math.max(1, sampledDecisions);
  }
}
