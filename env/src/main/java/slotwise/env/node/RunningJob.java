package slotwise.env.node;

/** A job on nodes. Running jobs are ordered by when their estimates say that they will end. */
public record RunningJob(int job, long expectedEnd, Allocation nodes)
    implements Comparable<RunningJob> {
  private static final Allocation NOWHERE = new Allocation(new int[0], new int[0]);

  /** Stands in the order after every job that ends by this time. */
  static RunningJob lastToEndAt(long end) {
    return new RunningJob(Integer.MAX_VALUE, end, NOWHERE);
  }

  @Override
  public int compareTo(RunningJob other) {
    int byEnd = Long.compare(expectedEnd, other.expectedEnd);
    return byEnd != 0 ? byEnd : Integer.compare(job, other.job);
  }
}
