package slotwise.env.cluster;

import java.util.Arrays;
import slotwise.env.workload.JobLabels;

/** The jobs that run on one machine or are reserved there, in no particular order. */
public final class PlacedJobs {
  private final int resources;
  private int[] rank = new int[4];
  private long[] start = new long[rank.length];
  private JobLabels[] labels = new JobLabels[rank.length];
  private int[] demand; // [job][resource]
  private int size;

  PlacedJobs(int resources) {
    this.resources = resources;
    demand = new int[rank.length * resources];
  }

  public int size() {
    return size;
  }

  public long start(int index) {
    return start[index];
  }

  public JobLabels labels(int index) {
    return labels[index];
  }

  public int demand(int index, int resource) {
    return demand[index * resources + resource];
  }

  void clear() {
    size = 0;
  }

  void add(int jobRank, long jobStart, JobLabels jobLabels, int[] demands, int offset) {
    if (size == rank.length) {
      rank = Arrays.copyOf(rank, 2 * size);
      start = Arrays.copyOf(start, 2 * size);
      labels = Arrays.copyOf(labels, 2 * size);
      demand = Arrays.copyOf(demand, 2 * size * resources);
    }
    set(size++, jobRank, jobStart, jobLabels, demands, offset);
  }

  void remove(int jobRank) {
    int last = --size;
    int index = last; // Most jobs are short, and so were added lately.
    while (rank[index] != jobRank) {
      index--;
    }
    set(index, rank[last], start[last], labels[last], demand, last * resources);
  }

  private void set(
      int index, int jobRank, long jobStart, JobLabels jobLabels, int[] demands, int offset) {
    rank[index] = jobRank;
    start[index] = jobStart;
    labels[index] = jobLabels;
    for (int r = 0; r < resources; r++) {
      demand[index * resources + r] = demands[offset + r];
    }
  }
}
