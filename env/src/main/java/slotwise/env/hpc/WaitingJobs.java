package slotwise.env.hpc;

import java.util.ArrayDeque;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The queue of a log replay as a tree in which jobs of like size and estimate lie together, so that
 * a {@link QueueSearch} passes over most of a deep queue. It is a crit-bit tree on a key that
 * interleaves the logarithms of the estimate and the demands, and ends in the job's rank. On nodes
 * it begins with the partition.
 */
final class WaitingJobs {
  private static final int KEYED_RESOURCES = 3;
  private static final int LOGARITHM_BITS = 8;

  private final int resources;
  private final boolean hasNodes;
  private final ArrayDeque<QueueGroup> spare = new ArrayDeque<>();
  private QueueGroup[] bySlot = new QueueGroup[0];
  private @Nullable QueueGroup root;

  WaitingJobs(int resources, boolean hasNodes) {
    this.hasNodes = hasNodes;
    this.resources = resources;
  }

  @Nullable QueueGroup root() {
    return root;
  }

  QueueGroup job(int slot) {
    return bySlot[slot];
  }

  void clear() {
    root = null;
  }

  void add(LogState state, int slot, double width) {
    if (slot >= bySlot.length) {
      bySlot =
          Stream.concat(
                  Stream.of(bySlot), Stream.generate(() -> new QueueGroup(resources, hasNodes)))
              .limit(state.slots())
              .toArray(QueueGroup[]::new);
    }
    QueueGroup job = job(slot);
    for (int r = 0; r < resources; r++) {
      job.leastDemand[r] = state.demand(slot, r);
      job.mostDemand[r] = state.demand(slot, r);
    }
    job.leastEstimate = state.estimate(slot);
    job.leastWidth = width;
    job.mostWidth = width;
    job.leastWeight = Float.POSITIVE_INFINITY;
    job.firstArrival = state.arrival(slot);
    job.firstRank = state.rank(slot);
    job.slot = slot;
    job.refusedAt = null;
    if (hasNodes) {
      job.bound().describe(state.parts(slot));
    }
    job.parent = null;
    if (root == null) {
      root = job;
    } else {
      // A job that waits alone needs no key, and many start before another comes.
      if (root.splitBit == 0) {
        root.key = keyOf(root);
      }
      job.key = keyOf(job);
      insertBelow(root, job);
    }
  }

  void remove(int slot) {
    QueueGroup job = job(slot);
    QueueGroup pair = job.parent;
    if (pair == null) {
      root = null;
      return;
    }
    replace(pair, half(pair, (job.key & pair.splitBit) == 0));
    for (QueueGroup group = pair.parent; group != null; group = group.parent) {
      group.summarise(half(group, false), half(group, true));
    }
    spare.push(pair);
  }

  void setWeight(int slot, float weight) {
    QueueGroup group = job(slot);
    float least = weight;
    while (group != null && group.leastWeight != least) {
      group.leastWeight = least;
      group = group.parent;
      if (group != null) {
        least = Math.min(half(group, false).leastWeight, half(group, true).leastWeight);
      }
    }
  }

  private void insertBelow(QueueGroup top, QueueGroup job) {
    // A group's keys agree above its split bit, so any of them shows where the new one branches.
    QueueGroup sibling = top;
    while (sibling.splitBit != 0 && Long.highestOneBit(sibling.key ^ job.key) <= sibling.splitBit) {
      sibling.summarise(sibling, job);
      sibling = half(sibling, (job.key & sibling.splitBit) != 0);
    }
    QueueGroup pair = spare.isEmpty() ? new QueueGroup(resources, hasNodes) : spare.pop();
    pair.key = job.key;
    pair.splitBit = Long.highestOneBit(sibling.key ^ job.key);
    replace(sibling, pair);
    boolean jobIsHigh = (job.key & pair.splitBit) != 0;
    pair.low = jobIsHigh ? sibling : job;
    pair.high = jobIsHigh ? job : sibling;
    sibling.parent = pair;
    job.parent = pair;
    pair.summarise(sibling, job);
  }

  private void replace(QueueGroup old, QueueGroup replacement) {
    QueueGroup parent = old.parent;
    replacement.parent = parent;
    if (parent == null) {
      root = replacement;
    } else if ((old.key & parent.splitBit) == 0) {
      parent.low = replacement;
    } else {
      parent.high = replacement;
    }
  }

  private static QueueGroup half(QueueGroup group, boolean high) {
    return Objects.requireNonNull(high ? group.high : group.low);
  }

  private long keyOf(QueueGroup job) {
    // The last bit of each logarithm makes way for four of the partition.
    long key = hasNodes ? job.bound().partition & 0xF : 0;
    for (int bit = LOGARITHM_BITS - 1; bit >= (hasNodes ? 1 : 0); bit--) {
      for (int r = 0; r < Math.min(resources, KEYED_RESOURCES); r++) {
        key = (key << 1) | ((logarithm(job.leastDemand[r]) >> bit) & 1);
      }
      key = (key << 1) | ((logarithm(job.leastEstimate) >> bit) & 1);
    }
    return (key << (Integer.SIZE - 1)) | job.firstRank;
  }

  /** Five bits of a float's exponent and three of its fraction. */
  private static int logarithm(int amount) {
    return (Float.floatToRawIntBits(amount + 1f) - Float.floatToRawIntBits(1f)) >> 20;
  }
}
