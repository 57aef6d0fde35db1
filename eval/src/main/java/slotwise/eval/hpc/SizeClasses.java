package slotwise.eval.hpc;

import slotwise.env.hpc.LogScale;
import slotwise.env.workload.Jobset;

/** Sorts jobs by their CPUs, or GPUs if those come first: up to 1, up to 8, up to 64 and so on. */
public final class SizeClasses {
  static final int RATIO = 8;

  private SizeClasses() {}

  /** The most processors in the job's class. */
  public static long upTo(Jobset jobs, int job, LogScale scale) {
    long most = 1;
    while (most * scale.unitsPerProcessor() < jobs.demand(job, 0)) {
      most *= RATIO;
    }
    return most;
  }

  /** As in "9 to 64". */
  public static String label(long upTo) {
    return upTo == 1 ? "1" : (upTo / RATIO + 1) + " to " + upTo;
  }
}
