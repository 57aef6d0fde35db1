package slotwise.env.cluster;

import java.util.Arrays;

/** Placed jobs by finish time: a binary heap of primitives, so that a step allocates nothing. */
public final class FinishQueue {
  private long[] finish = new long[16];
  private int[] job = new int[16];
  private int size;

  public void clear() {
    size = 0;
  }

  /** When the first job finishes, or {@link Timeline#NEVER}. */
  public long next() {
    return size > 0 ? finish[0] : Timeline.NEVER;
  }

  /** The job that finishes first, if {@link #next} says that there is one. */
  public int peek() {
    return job[0];
  }

  public void add(int newJob, long newFinish) {
    if (size == job.length) {
      finish = Arrays.copyOf(finish, 2 * size);
      job = Arrays.copyOf(job, 2 * size);
    }
    int hole = size++;
    while (hole > 0 && finish[(hole - 1) / 2] > newFinish) {
      hole = move((hole - 1) / 2, hole);
    }
    finish[hole] = newFinish;
    job[hole] = newJob;
  }

  /** Removes and returns the job that finishes first. */
  public int poll() {
    int first = job[0];
    int last = --size;
    int hole = 0;
    for (int child = 1; child < size; child = 2 * hole + 1) {
      if (child + 1 < size && finish[child + 1] < finish[child]) {
        child++;
      }
      if (finish[child] >= finish[last]) {
        break;
      }
      hole = move(child, hole);
    }
    move(last, hole);
    return first;
  }

  private int move(int from, int to) {
    finish[to] = finish[from];
    job[to] = job[from];
    return from;
  }
}
