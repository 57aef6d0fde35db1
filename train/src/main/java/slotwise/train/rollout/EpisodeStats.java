package slotwise.train.rollout;

/**
 * Totals over some episodes.
 *
 * @param rows what went through the network to be learned from
 * @param cost the objective, summed over jobs
 * @param surprise minus the log probability of the action, summed over the sampled decisions
 */
public record EpisodeStats(
    long steps, long rows, long jobs, double cost, long sampledDecisions, double surprise) {
  static final EpisodeStats ZERO = new EpisodeStats(0, 0, 0, 0, 0, 0);

  EpisodeStats plus(EpisodeStats other) {
    return new EpisodeStats(
        steps + other.steps,
        rows + other.rows,
        jobs + other.jobs,
        cost + other.cost,
        sampledDecisions + other.sampledDecisions,
        surprise + other.surprise);
  }

  /** The mean objective per job. */
  public double score() {
    return cost / Math.max(1, jobs);
  }

  public double entropy() {
    return surprise / Math.max(1, sampledDecisions);
  }
}
