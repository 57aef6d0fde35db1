package slotwise.eval.stats;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The units that intervals treat as independent: whole episodes or, where there are few of those,
 * long runs of consecutive jobs (batch means). Neighbouring jobs never count as independent.
 *
 * <p>Student's interval alone covers too seldom. Much of a queue's cost comes from rare jams, and a
 * test that meets none has both a low mean and a small spread. The constants that allow for this
 * come from simulation, which IntervalCoverageTest repeats.
 */
public final class Groups {
  /** Five episodes of about one size are enough. One that dwarfs the others is not. */
  private static final double ENOUGH_EPISODES = 4.5;

  private static final int BATCHES = 10;
  private static final int FEWEST_JOBS = 2_000;

  private static final double STRETCH = 8;

  /** Ten batches cannot tell a higher correlation than this from a steady trend. */
  private static final double MOST_CORRELATION = 0.7;

  /** Requests miss in bursts, so a test of any length may have escaped this many misses by luck. */
  private static final double UNSEEN_MISSES = 25;

  /** What each job or request costs. */
  public enum Costs {
    /** An amount that grows with its wait. */
    DELAYS,
    /** 1 if it missed its deadline, and otherwise 0. */
    MISSES
  }

  /** One policy's costs, summed by group, and the least that one job cost. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  public record Sample(double[] totals, double least) {}

  private final Costs costs;
  private final boolean areEpisodes;
  private final int[] sizes;
  private final double unseen;

  /** Takes the number of jobs or requests in each episode. */
  public Groups(IntStream episodes, Costs costs) {
    this.costs = costs;
    int[] each = episodes.filter(size -> size > 0).toArray();
    int jobs = IntStream.of(each).sum();
    double squares = IntStream.of(each).mapToDouble(size -> (double) size * size).sum();
    int batches = costs == Costs.MISSES || jobs >= FEWEST_JOBS ? Math.min(BATCHES, jobs) : 1;
    areEpisodes = (double) jobs * jobs / squares >= ENOUGH_EPISODES;
    sizes =
        areEpisodes
            ? each
            : IntStream.range(0, batches).map(batch -> (jobs + batch) / batches).toArray();
    unseen = costs == Costs.MISSES ? UNSEEN_MISSES / jobs : 0;
  }

  /** Takes each job's cost, in the order of the episodes. */
  public Sample sample(double[] perJob) {
    double[] totals = new double[sizes.length];
    int job = 0;
    for (int group = 0; group < sizes.length; group++) {
      for (int end = job + sizes[group]; job < end; job++) {
        totals[group] += perJob[job];
      }
    }
    return new Sample(totals, costs == Costs.MISSES ? 0 : Arrays.stream(perJob).min().orElse(0));
  }

  /** The mean cost per job, unless there are too few jobs or their costs do not vary. */
  public Optional<Interval> mean(Sample sample) {
    double most = costs == Costs.MISSES ? 1 : Double.POSITIVE_INFINITY;
    return widened(sample.totals(), stretch(sample))
        .map(
            wide ->
                new Interval(
                    wide.estimate(),
                    Math.max(sample.least(), wide.low()),
                    Math.min(most, wide.high())))
        .filter(interval -> interval.low() < interval.high());
  }

  /** The mean difference per job between two policies on the same jobs. */
  public Optional<Interval> pairedDifference(Sample sample, Sample baseline) {
    double[] differences = new double[sizes.length];
    Arrays.setAll(differences, group -> sample.totals()[group] - baseline.totals()[group]);
    double most = costs == Costs.MISSES ? 1 : Double.POSITIVE_INFINITY;
    return widened(differences, Math.max(stretch(sample), stretch(baseline)))
        .map(
            wide ->
                new Interval(
                    wide.estimate(), Math.max(-most, wide.low()), Math.min(most, wide.high())))
        .filter(interval -> interval.low() != 0 || interval.high() != 0);
  }

  /**
   * An unseen jam would make a cost, or a gap between two, larger. So an end is stretched unless it
   * is the one that keeps the interval clear of 0.
   */
  private Optional<Interval> widened(double[] totals, double stretch) {
    return Interval.ofPooledMean(totals, sizes)
        .map(
            plain -> {
              double mean = plain.estimate();
              double margin = (plain.high() - mean) * (areEpisodes ? 1 : persistence(totals, mean));
              double near = Math.hypot(margin, unseen);
              double far = Math.hypot(stretch * margin, unseen);
              return new Interval(
                  mean, mean - (mean > near ? near : far), mean + (mean < -near ? near : far));
            });
  }

  /** How much wider a margin must be where a queue lasts from one batch into the next. */
  private double persistence(double[] totals, double mean) {
    double squares = 0;
    double steps = 0;
    double before = 0;
    for (int batch = 0; batch < sizes.length; batch++) {
      double residual = totals[batch] - mean * sizes[batch];
      squares += residual * residual;
      steps += batch == 0 ? 0 : (residual - before) * (residual - before);
      before = residual;
    }
    // Von Neumann's estimate of the correlation, and the variance of a first-order autoregression.
    double correlation =
        squares == 0 ? 0 : Math.min(MOST_CORRELATION, Math.max(0, 1 - steps / (2 * squares)));
    return Math.sqrt((1 + correlation) / (1 - correlation));
  }

  /**
   * The less sure the cost of waiting is, and the fewer the groups, the more rests on a few jams.
   */
  private double stretch(Sample sample) {
    double weight = STRETCH * Math.sqrt(Math.min(1, BATCHES / (double) sizes.length));
    return Interval.ofPooledMean(sample.totals(), sizes)
        .filter(plain -> plain.estimate() > sample.least())
        .map(
            plain ->
                1
                    + weight
                        * (plain.high() - plain.estimate())
                        / (plain.estimate() - sample.least()))
        .orElse(1.0);
  }
}
