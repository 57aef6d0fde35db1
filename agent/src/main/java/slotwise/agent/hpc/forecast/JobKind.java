package slotwise.agent.hpc.forecast;

import slotwise.env.hpc.JobHistory;
import slotwise.env.observe.Quantities;
import slotwise.env.workload.Jobset;

/**
 * The jobs with one user, name, account, partition, size and estimate. They share a forecast, and a
 * policy starts them in order of arrival.
 */
public final class JobKind {
  /** How many inputs {@link #write} gives. */
  static final int INPUTS = 4 * RunGroup.INPUTS + 10;

  /** Stands in for a missing estimate where run times are compared with it. */
  private static final int USUAL_ESTIMATE = 7_200;

  private static final long FIRST_AGE = 64;

  final RunGroup own = new RunGroup();
  final RunGroup user;
  final RunGroup sameEstimate;
  final RunGroup sameProgram;
  final RunGroup project;
  final int estimate;
  final float scaledEstimate;
  final RunForecast forecast = new RunForecast();
  long forecastVersion = -1;
  long forecastTime;
  float weight;
  int waiting;
  int first;
  int last;
  int batch; // The jobs since it last had none waiting, and none for a minute.
  long lastSubmit;

  private final float[] atSubmission = new float[INPUTS - 4 * RunGroup.INPUTS];

  // What noteSubmission scaled, for an ONNX model.
  private int notedWaiting;
  private long notedSinceSubmit;
  private long notedSinceFinish;
  private int notedFinished;

  /**
   * Each of the groups holds the kind.
   *
   * @param sameEstimate the user's jobs with this estimate
   * @param sameProgram the user's jobs with this name, or with this size if they have no name
   * @param project the jobs of the account in the partition
   */
  JobKind(
      JobHistory jobs,
      int job,
      boolean isNamed,
      RunGroup user,
      RunGroup sameEstimate,
      RunGroup sameProgram,
      RunGroup project) {
    this.user = user;
    this.sameEstimate = sameEstimate;
    this.sameProgram = sameProgram;
    this.project = project;
    estimate = jobs.hasEstimate(job) ? jobs.estimate(job) : Jobset.NO_ESTIMATE;
    scaledEstimate = Scales.duration((float) (jobs.hasEstimate(job) ? estimate : USUAL_ESTIMATE));
    forecast.limitTo(estimate);
    atSubmission[0] = scaledEstimate;
    atSubmission[1] = jobs.hasEstimate(job) ? 0 : 1;
    atSubmission[2] = Scales.log2((float) jobs.share(job)) / 4 + 1.5f;
    atSubmission[3] = isNamed ? 1 : 0;
  }

  /** How many of its jobs wait. */
  public int waiting() {
    return waiting;
  }

  public int running() {
    return own.running;
  }

  /** How many of its jobs have come in a row. */
  public int batch() {
    return batch;
  }

  /** The number of its oldest waiting job, while any waits. */
  public int first() {
    return first;
  }

  /** From 0 before any of its jobs has finished, towards 1. */
  public float familiarity() {
    return own.familiarity;
  }

  /** Notes what is known as a job arrives. Other users' jobs change a forecast only here. */
  void noteSubmission(long now) {
    notedWaiting = waiting;
    notedSinceSubmit = now - user.lastSubmit;
    notedSinceFinish = now - user.lastFinish;
    notedFinished = project.finished;
    atSubmission[4] = Scales.log2(1f + (float) notedWaiting) / 4;
    atSubmission[5] = Scales.elapsed((float) notedSinceSubmit);
    atSubmission[6] = Scales.elapsed((float) notedSinceFinish);
    atSubmission[7] = project.familiarity;
    atSubmission[8] = project.usedShare;
    atSubmission[9] = 2 * project.brevity;
  }

  /** Changes whenever an event changes the inputs. */
  long version() {
    return Math.max(own.version, user.version);
  }

  /**
   * The time as of which the inputs are taken: that of the last change, and then 64, 256, 1,024 and
   * so on seconds after it. So a forecast is seldom renewed, and depends on the events alone.
   */
  long inputTime(long now) {
    long changedAt = Math.max(own.changedAt, user.changedAt);
    long age = now - changedAt;
    return age < FIRST_AGE
        ? changedAt
        : changedAt + (1L << ((Long.SIZE - 1 - Long.numberOfLeadingZeros(age)) & ~1));
  }

  void write(float[] row, int at, long inputTime) {
    own.write(row, at, inputTime);
    sameEstimate.write(row, at + RunGroup.INPUTS, inputTime);
    sameProgram.write(row, at + 2 * RunGroup.INPUTS, inputTime);
    user.write(row, at + 3 * RunGroup.INPUTS, inputTime);
    System.arraycopy(atSubmission, 0, row, at + 4 * RunGroup.INPUTS, atSubmission.length);
  }

  /** Gives the quantities from which an ONNX model forecasts, but for the share. */
  public void describe(long now, Quantities to) {
    long time = inputTime(now);
    own.describe("kind", time, to);
    sameEstimate.describe("limit", time, to);
    sameProgram.describe("program", time, to);
    user.describe("user", time, to);
    to.put("timeLimit", estimate)
        .put("kind.batch", batch)
        .put("isNamed", atSubmission[3])
        .put("noted.waiting", notedWaiting)
        .put("noted.sinceSubmit", notedSinceSubmit)
        .put("noted.sinceFinish", notedSinceFinish)
        .put("noted.finished", notedFinished)
        .put("noted.meanLogUse", 4 * atSubmission[8])
        .put("noted.brevity", atSubmission[9] / 2);
  }
}
