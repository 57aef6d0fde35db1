package slotwise.agent.hpc.forecast;

import slotwise.env.observe.Quantities;

/** How a group of similar jobs has run so far. The means favour the latest jobs. */
final class RunGroup {
  /** How many inputs {@link #write} gives. */
  static final int INPUTS = 8;

  // How far one run time moves each mean.
  private static final float FAST = 0.35f;
  private static final float SLOW = 0.1f;

  float familiarity; // From 0 before any job has finished, towards 1.
  float usedShare; // The run time less the estimate, both as Scales.duration.
  float brevity; // 1 for runs of a few seconds, one half for a minute, and towards 0 for long ones.
  long lastFinish;
  int running;

  /** Where {@link JobKinds} last saw a change that concerns every job of the group. */
  long changedAt;

  long version;
  long lastSubmit;

  int finished;
  private float lastRun;
  private float runBeforeLast;
  private float meanRun;

  // The last two run times as they were, for an ONNX model.
  private float lastSeconds;
  private float secondsBefore;

  private long runningSince; // Since when some have been running and none has finished.

  void started(long now) {
    if (running++ == 0) {
      runningSince = now;
    }
  }

  void finished(long now, float seconds, float run, float estimate, float jobBrevity) {
    float first = 1f / ++finished;
    familiarity = 1 - 1f / (1 + finished);
    runBeforeLast = finished == 1 ? run : lastRun;
    lastRun = run;
    secondsBefore = finished == 1 ? seconds : lastSeconds;
    lastSeconds = seconds;
    meanRun += Math.max(FAST, first) * (run - meanRun);
    usedShare += Math.max(SLOW, first) * (run - estimate - usedShare);
    brevity += Math.max(SLOW, first) * (jobBrevity - brevity);
    lastFinish = now;
    running--;
    runningSince = now;
  }

  void write(float[] row, int at, long now) {
    row[at] = familiarity;
    row[at + 1] = lastRun;
    row[at + 2] = runBeforeLast;
    row[at + 3] = meanRun;
    row[at + 4] = usedShare;
    row[at + 5] = 2 * brevity;
    row[at + 6] = finished == 0 ? 0 : Scales.elapsed((float) (now - lastFinish));
    row[at + 7] = running == 0 ? 0 : Scales.elapsed((float) Math.max(0, now - runningSince));
  }

  /** The same as plain quantities, whose names begin with the group's. */
  void describe(String group, long now, Quantities to) {
    to.put(group + ".runningFor", running == 0 ? 0 : Math.max(0, now - runningSince));
    if (finished > 0) {
      to.put(group + ".finished", finished)
          .put(group + ".lastRun", lastSeconds)
          .put(group + ".runBefore", secondsBefore)
          .put(group + ".meanLogRun", 4 * meanRun + 11)
          .put(group + ".meanLogUse", 4 * usedShare)
          .put(group + ".brevity", brevity)
          .put(group + ".sinceFinish", now - lastFinish);
    }
  }
}
