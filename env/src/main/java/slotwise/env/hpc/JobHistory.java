package slotwise.env.hpc;

import java.util.Arrays;
import slotwise.env.cluster.Timeline;
import slotwise.env.workload.JobLabels;

/**
 * Every job that a {@link LogState} has been told of, and their events in order. A policy follows
 * it with a {@link Cursor}, so the state need not know its policy, and a policy that joins late
 * misses nothing.
 */
public final class JobHistory {
  private static final int SUBMIT = 0;
  private static final int START = 1;
  private static final int FINISH = 2;
  private static final int EVENTS_PER_JOB = 3;

  private final int resources;
  private int[] slot = new int[0];
  private long[] expectedEnd = new long[0];
  private int[] estimate = new int[0];
  private boolean[] hasEstimate = new boolean[0];
  private boolean hasLackedEstimate;
  private JobLabels[] labels = new JobLabels[0];
  private int[] demand = new int[0]; // [job][resource]
  private double[] share = new double[0];
  private long[] time = new long[0]; // [job][event], and NEVER until it happens.
  private int[] order = new int[0]; // The events so far, as indices into time.
  private int jobs;
  private int events;
  private long episode;

  JobHistory(int resources) {
    this.resources = resources;
  }

  /** The job's slot while it waits, or else {@link LogState#NONE}. */
  public int slot(int job) {
    return job >= 0 && job < jobs ? slot[job] : LogState.NONE;
  }

  public int estimate(int job) {
    return estimate[job];
  }

  /** False if {@link #estimate} is a forecast, since the job's user gave none. */
  public boolean hasEstimate(int job) {
    return hasEstimate[job];
  }

  /** Whether any job so far has come without an estimate. */
  public boolean lacksEstimates() {
    return hasLackedEstimate;
  }

  public JobLabels labels(int job) {
    return labels[job];
  }

  public int user(int job) {
    return labels[job].tenant();
  }

  public int resources() {
    return resources;
  }

  public int demand(int job, int resource) {
    return demand[job * resources + resource];
  }

  /** The job's largest share of any of the cluster's resources. */
  public double share(int job) {
    return share[job];
  }

  public long submitTime(int job) {
    return time[job * EVENTS_PER_JOB + SUBMIT];
  }

  /** When the job started, or {@link Timeline#NEVER} if it waits or was cancelled. */
  public long startTime(int job) {
    return time[job * EVENTS_PER_JOB + START];
  }

  /** When the job finished or was cancelled, or else {@link Timeline#NEVER}. */
  public long finishTime(int job) {
    return time[job * EVENTS_PER_JOB + FINISH];
  }

  /** How long a finished job ran. */
  public long runTime(int job) {
    return finishTime(job) - startTime(job);
  }

  public boolean isRunning(int job) {
    return job >= 0
        && job < jobs
        && slot[job] == LogState.NONE
        && finishTime(job) == Timeline.NEVER;
  }

  public boolean wasCancelled(int job) {
    return finishTime(job) < startTime(job);
  }

  /** The number of jobs submitted so far. */
  public int jobs() {
    return jobs;
  }

  void clear() {
    episode++;
    hasLackedEstimate = false;
    jobs = 0;
    events = 0;
  }

  void submit(LogState state, int jobSlot, double jobShare, boolean isEstimated) {
    if (jobs == slot.length) {
      growTo(2 * jobs + 64);
    }
    int job = jobs++;
    slot[job] = jobSlot;
    estimate[job] = state.estimate(jobSlot);
    hasEstimate[job] = isEstimated;
    hasLackedEstimate |= !isEstimated;
    labels[job] = state.labels(jobSlot);
    share[job] = jobShare;
    for (int r = 0; r < resources; r++) {
      demand[job * resources + r] = state.demand(jobSlot, r);
    }
    Arrays.fill(time, job * EVENTS_PER_JOB, jobs * EVENTS_PER_JOB, Timeline.NEVER);
    add(job, SUBMIT, state.now());
  }

  /** When a running job is expected to end: after its estimate, unless that has been revised. */
  public long expectedEnd(int job) {
    return expectedEnd[job];
  }

  void expectEnd(int job, long end) {
    expectedEnd[job] = end;
  }

  void start(int job, long now) {
    slot[job] = LogState.NONE;
    add(job, START, now);
  }

  void finish(int job, long now) {
    add(job, FINISH, now);
  }

  /** It is kept as a finish without a start. */
  void cancel(int job, long now) {
    slot[job] = LogState.NONE;
    add(job, FINISH, now);
  }

  private void add(int job, int event, long now) {
    order[events++] = job * EVENTS_PER_JOB + event;
    time[job * EVENTS_PER_JOB + event] = now;
  }

  private void growTo(int size) {
    slot = Arrays.copyOf(slot, size);
    estimate = Arrays.copyOf(estimate, size);
    expectedEnd = Arrays.copyOf(expectedEnd, size);
    hasEstimate = Arrays.copyOf(hasEstimate, size);
    labels = Arrays.copyOf(labels, size);
    demand = Arrays.copyOf(demand, size * resources);
    share = Arrays.copyOf(share, size);
    time = Arrays.copyOf(time, size * EVENTS_PER_JOB);
    order = Arrays.copyOf(order, size * EVENTS_PER_JOB);
  }

  /** Tells a listener of each event once, in order. */
  public final class Cursor {
    private final JobListener listener;
    private long seenEpisode = -1;
    private int seenEvents;
    private long seenTime;

    public Cursor(JobListener listener) {
      this.listener = listener;
    }

    /** Tells of all that has happened since the last call. */
    public void catchUp(long now) {
      if (seenEpisode != episode) {
        seenEpisode = episode;
        seenEvents = 0;
        seenTime = 0;
        listener.reset();
      }
      while (seenEvents < events) {
        int index = order[seenEvents++];
        passTo(time[index]);
        switch (index % EVENTS_PER_JOB) {
          case SUBMIT -> listener.submitted(index / EVENTS_PER_JOB);
          case START -> listener.started(index / EVENTS_PER_JOB);
          default -> ended(index / EVENTS_PER_JOB);
        }
      }
      passTo(now);
    }

    private void ended(int job) {
      if (wasCancelled(job)) {
        listener.cancelled(job);
      } else {
        listener.finished(job);
      }
    }

    private void passTo(long later) {
      if (later > seenTime) {
        listener.timePassed((double) (later - seenTime));
        seenTime = later;
      }
    }
  }
}
