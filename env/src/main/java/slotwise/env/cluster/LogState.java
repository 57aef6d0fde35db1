package slotwise.env.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a log replay knows beyond its {@link ClusterState}: the whole queue in order, and the past.
 * It learns a job's run time when the job finishes.
 */
public final class LogState {
  private static final double HOUR = 3_600;
  private static final double TWO_DAYS = 48 * HOUR;

  private static final RunHistory.Group NO_KIND = new RunHistory.Group();

  /** A job that has arrived. Instances are reused from episode to episode. */
  private static final class Job {
    RunHistory.Group kind = NO_KIND;
    double share;
    double forecastWork;
    double workAtArrival;
    long start;
    long expectedEnd;
    long end; // NEVER until it has finished.
  }

  private final ClusterState state;
  private final int[] capacity;
  private final int[] free;
  private final int[] demand;
  private final WaitingJobs waiting;
  private final ArrivalOrder arrivalOrder = new ArrivalOrder();
  private final RunHistory history = new RunHistory();
  private final RunHistory.Forecast forecast = new RunHistory.Forecast();
  private final List<Job> byRank = new ArrayList<>();
  private boolean keepsHistory = true;
  private long origin;
  private long changes;
  private double arrivalsInHour;
  private double arrivalsInTwoDays;

  // Work is in seconds of the whole cluster. The elders are the jobs before the oldest waiting one.
  private double queuedWork;
  private double work;
  private double runningShare;
  private int elders;
  private double eldersWork;
  private double eldersShare;

  LogState(ClusterState state) {
    this.state = state;
    capacity = IntStream.range(0, state.resources()).map(r -> state.capacity(0, r)).toArray();
    free = new int[capacity.length];
    demand = new int[capacity.length];
    waiting = new WaitingJobs(state.resources());
  }

  /** The time in the log that is second 0 of this replay. */
  public long origin() {
    return origin;
  }

  /** The slot of the job that has waited longest, or {@link QueueSearch#NONE}. */
  public int oldest() {
    return arrivalOrder.oldest();
  }

  /** The slot of the waiting job that arrived next, or {@link QueueSearch#NONE}. */
  public int nextOldest(int slot) {
    return arrivalOrder.after(slot);
  }

  /** A job's largest share of any resource, in units of the first: on CPUs alone, its CPUs. */
  public static double width(int[] demand, int[] capacity) {
    double width = 0;
    for (int r = 0; r < demand.length; r++) {
      width = Math.max(width, (double) demand[r] * capacity[0] / capacity[r]);
    }
    return width;
  }

  /** Counts starts, finishes and new episodes. */
  long changes() {
    return changes;
  }

  int[] free() {
    return free;
  }

  WaitingJobs waiting() {
    return waiting;
  }

  /** Spares the cost of the finished jobs' records, which only an observer reads. */
  void dropHistory() {
    keepsHistory = false;
  }

  RunHistory.Group kind(int slot) {
    if (!keepsHistory) {
      throw new IllegalStateException("This simulator keeps no history");
    }
    return byRank.get(state.rank(slot)).kind;
  }

  double queuedWork() {
    return queuedWork;
  }

  /** From 0 to 1, and one half if jobs came as fast in the last hour as in the last two days. */
  double busyness() {
    double recent = arrivalsInHour * (TWO_DAYS / HOUR);
    return recent / (recent + arrivalsInTwoDays + Float.MIN_NORMAL);
  }

  /**
   * The work done for earlier jobs while the oldest waited: any fair order makes it wait so long.
   */
  double workAheadOfOldest() {
    int oldest = state.rank(oldest());
    for (; elders < oldest; elders++) {
      Job job = byRank.get(elders);
      eldersWork += job.share * (double) (Math.min(job.end, state.now()) - job.start);
      eldersShare += job.end == Timeline.NEVER ? job.share : 0;
    }
    return eldersWork - byRank.get(oldest).workAtArrival;
  }

  void reset(long newOrigin) {
    changes++;
    origin = newOrigin;
    System.arraycopy(capacity, 0, free, 0, free.length);
    waiting.clear();
    arrivalOrder.clear();
    history.clear();
    arrivalsInHour = 0;
    arrivalsInTwoDays = 0;
    queuedWork = 0;
    work = 0;
    runningShare = 0;
    elders = 0;
    eldersWork = 0;
    eldersShare = 0;
  }

  void pass(double seconds) {
    arrivalsInHour /= 1 + seconds / HOUR;
    arrivalsInTwoDays /= 1 + seconds / TWO_DAYS;
    work += runningShare * seconds;
    eldersWork += eldersShare * seconds;
  }

  void arrive(int slot) {
    if (state.rank(slot) == byRank.size()) {
      byRank.add(new Job());
    }
    Job job = byRank.get(state.rank(slot));
    for (int r = 0; r < demand.length; r++) {
      demand[r] = state.demand(slot, r);
    }
    double width = width(demand, capacity);
    job.share = width / capacity[0];
    float burden = 0;
    if (keepsHistory) {
      job.kind = history.kindOf(state, slot);
      RunHistory.forecast(job.kind, state.duration(slot), forecast);
      job.forecastWork = job.share * forecast.run;
      burden = (float) (job.forecastWork / forecast.urgency);
    }
    job.workAtArrival = work;
    job.end = Timeline.NEVER;
    queuedWork += job.forecastWork;
    arrivalsInHour++;
    arrivalsInTwoDays++;
    waiting.add(state, slot, width, burden);
    arrivalOrder.add(slot);
  }

  void start(int slot) {
    changes++;
    Job job = byRank.get(state.rank(slot));
    job.start = state.now();
    job.expectedEnd = job.start + state.duration(slot);
    for (int r = 0; r < free.length; r++) {
      free[r] -= state.demand(slot, r);
    }
    queuedWork = Math.max(0, queuedWork - job.forecastWork);
    runningShare += job.share;
    if (keepsHistory) {
      RunHistory.start(job.kind, job.start);
    }
    waiting.remove(slot);
    arrivalOrder.remove(slot);
  }

  void finish(int rank) {
    changes++;
    Job job = byRank.get(rank);
    job.end = state.now();
    PlacedJobs running = state.placed(0);
    int offset = running.indexOf(rank) * free.length;
    for (int r = 0; r < free.length; r++) {
      free[r] += running.demands()[offset + r];
    }
    state.timeline(0).release(running.demands(), offset, job.expectedEnd);
    runningShare -= job.share;
    eldersShare -= rank < elders ? job.share : 0;
    if (keepsHistory) {
      RunHistory.finish(job.kind, job.end - job.start, job.end);
    }
  }
}
