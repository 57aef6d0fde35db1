package slotwise.env.hpc;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One waiting job, or the extremes of several. A rule that works out its priority from the most
 * favourable extremes gets the job's own priority for one job, and a bound for several.
 */
public final class QueueGroup {
  final int[] leastDemand;
  final int[] mostDemand;
  int leastEstimate;
  double leastWidth;
  double mostWidth;
  float leastWeight;
  long firstArrival;
  int firstRank;
  final @Nullable NodeBound onNodes;
  @Nullable Object refusedAt; // See QueueSearch.Filter.strictness.

  // Its place in the tree of WaitingJobs. A single job has a slot and no halves.
  @Nullable QueueGroup low;
  @Nullable QueueGroup high;
  @Nullable QueueGroup parent;
  long key;
  long splitBit;
  int slot;

  QueueGroup(int resources, boolean hasNodes) {
    onNodes = hasNodes ? new NodeBound(resources) : null;
    leastDemand = new int[resources];
    mostDemand = new int[resources];
  }

  /** The least of each resource. The caller must not change it. */
  public int[] leastDemand() {
    return leastDemand;
  }

  public int leastEstimate() {
    return leastEstimate;
  }

  /** See {@link LogState#width}. */
  public double leastWidth() {
    return leastWidth;
  }

  public double mostWidth() {
    return mostWidth;
  }

  /** The least of what {@link LogState#setWeight} gave the jobs. Until then it is infinite. */
  public float leastWeight() {
    return leastWeight;
  }

  /** The job's slot, or {@link LogState#NONE} if there are several. */
  public int onlySlot() {
    return low == null ? slot : LogState.NONE;
  }

  public long firstArrival() {
    return firstArrival;
  }

  /** Whether one of the jobs might fit in these amounts. */
  public boolean mayFitIn(int[] room) {
    return fitsIn(leastDemand, room);
  }

  NodeBound bound() {
    return Objects.requireNonNull(onNodes);
  }

  boolean allFitIn(int[] room) {
    return fitsIn(mostDemand, room);
  }

  public static boolean fitsIn(int[] demand, int[] room) {
    // Most logs have one resource, and entering a loop costs more than comparing it.
    boolean fits = demand[0] <= room[0];
    for (int r = 1; r < demand.length; r++) {
      fits &= demand[r] <= room[r];
    }
    return fits;
  }

  void summarise(QueueGroup one, QueueGroup other) {
    summariseDemand(one, other, 0);
    for (int r = 1; r < leastDemand.length; r++) {
      summariseDemand(one, other, r);
    }
    refusedAt = null;
    leastEstimate = Math.min(one.leastEstimate, other.leastEstimate);
    leastWidth = Math.min(one.leastWidth, other.leastWidth);
    mostWidth = Math.max(one.mostWidth, other.mostWidth);
    leastWeight = Math.min(one.leastWeight, other.leastWeight);
    firstArrival = Math.min(one.firstArrival, other.firstArrival);
    firstRank = Math.min(one.firstRank, other.firstRank);
    if (onNodes != null) {
      onNodes.summarise(one.bound(), other.bound());
    }
  }

  private void summariseDemand(QueueGroup one, QueueGroup other, int r) {
    leastDemand[r] = Math.min(one.leastDemand[r], other.leastDemand[r]);
    mostDemand[r] = Math.max(one.mostDemand[r], other.mostDemand[r]);
  }
}
