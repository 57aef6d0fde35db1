package slotwise.agent.hpc.forecast;

import slotwise.agent.network.Softmax;
import slotwise.env.cluster.Objective;
import slotwise.env.workload.Jobset;

/**
 * How long a job may run: the chance that it ends in each of some bins of time, which stop at its
 * estimate. Run times count as at least the slowdown's bound.
 */
public final class RunForecast {
  /** The seconds at which the bins end. One more bin holds all longer runs. */
  private static final int[] EDGES = {
    10, 20, 40, 80, 160, 300, 600, 1_200, 2_400, 4_800, 9_600, 19_200, 38_400, 76_800, 153_600,
    307_200
  };

  /**
   * The network has an output for each edge: the log odds that a job which gets to the bin ends in
   * it.
   */
  public static final int OUTPUTS = EDGES.length;

  /** The run time that stands for each bin, and its urgency. */
  private static final float[] RUN = new float[OUTPUTS];

  private static final float[] URGENCY = new float[OUTPUTS];

  /** Where in the last bin a job ends. Many run until their estimate. */
  private static final float LAST_BIN_SHARE = 0.7f;

  /** Where the last bin ends for a job without an estimate. */
  private static final int NO_LIMIT = 1_000_000;

  static {
    for (int bin = 0; bin < OUTPUTS; bin++) {
      RUN[bin] = bin == 0 ? EDGES[0] : (EDGES[bin - 1] + EDGES[bin]) / 2f;
      URGENCY[bin] = Objective.SLOWDOWN_BOUND / RUN[bin];
    }
  }

  private final float[] chance = new float[OUTPUTS];
  private int bins; // Those before the last.
  private float lastChance;
  private float lastRun;
  private float urgency;
  private float meanRun;
  private float credit;

  /** The seconds at which a bin ends. */
  public static int edge(int bin) {
    return EDGES[bin];
  }

  /** How many bins end before the estimate. Only their outputs count. */
  public static int binsBefore(int estimate) {
    int bins = 0;
    while (bins < OUTPUTS && (estimate == Jobset.NO_ESTIMATE || EDGES[bins] < estimate)) {
      bins++;
    }
    return bins;
  }

  /** The mean of 10 seconds over the run time, which is what waiting costs the job's slowdown. */
  public float urgency() {
    return urgency;
  }

  public float meanRun() {
    return meanRun;
  }

  /** The share of its forecast urgency that {@link #urgency} grants. */
  public float credit() {
    return credit;
  }

  /** The chance that the job has ended by the end of a bin. */
  public float chanceOfEndingBy(int bin) {
    float sum = bin < bins ? 0 : lastChance;
    for (int earlier = Math.min(bin, bins - 1); earlier >= 0; earlier--) {
      sum += chance[earlier];
    }
    return sum;
  }

  /** By how many seconds the job is expected to run on past so many. */
  public float overrun(float seconds) {
    float sum = lastChance * Math.max(0, lastRun - seconds);
    for (int bin = bins - 1; bin >= 0 && RUN[bin] > seconds; bin--) {
      sum += chance[bin] * (RUN[bin] - seconds);
    }
    return sum;
  }

  void limitTo(int estimate) {
    bins = binsBefore(estimate);
    float from = EDGES[Math.max(0, bins - 1)];
    float to = estimate == Jobset.NO_ESTIMATE ? NO_LIMIT : Math.max(from, (float) estimate);
    lastRun = from + LAST_BIN_SHARE * (to - from);
  }

  void set(float[] logOdds, int offset) {
    float surviving = 1;
    float sumOfUrgency = 0;
    float sumOfRun = 0;
    for (int bin = 0; bin < bins; bin++) {
      float ending = surviving * Softmax.sigmoid(logOdds[offset + bin]);
      chance[bin] = ending;
      surviving -= ending;
      sumOfUrgency += ending * URGENCY[bin];
      sumOfRun += ending * RUN[bin];
    }
    lastChance = surviving;
    urgency = sumOfUrgency + surviving * Objective.SLOWDOWN_BOUND / lastRun;
    meanRun = sumOfRun + surviving * lastRun;
    credit = 1;
  }

  /** Lowers the urgency to at most so many seconds over the mean run time. */
  void capUrgency(float seconds) {
    credit = Math.min(1, seconds / (urgency * meanRun));
    urgency *= credit;
  }
}
