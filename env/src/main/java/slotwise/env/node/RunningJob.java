package slotwise.env.node;

/** A job on nodes. Running jobs are ordered by when their estimates say that they will end. */
public record RunningJob(int job, long expectedEnd, Allocation nodes)
    implements Comparable<RunningJob> {
  @Override
  public int compareTo(RunningJob other) {
    int byEnd = Long.compare(expectedEnd, other.expectedEnd);
    return byEnd != 0 ? byEnd : Integer.compare(job, other.job);
  }
}
