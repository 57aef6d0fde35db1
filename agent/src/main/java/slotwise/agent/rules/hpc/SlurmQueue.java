package slotwise.agent.rules.hpc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogState;
import slotwise.env.node.NodeState;
import slotwise.env.site.SlurmConf;
import slotwise.env.site.SlurmSetup;
import slotwise.env.workload.JobPart;
import slotwise.env.workload.JobRequest;

/**
 * The waiting jobs in Slurm's order: by partition tier, priority, and time of submission. A job's
 * priority is worked out when it arrives, once in each PriorityCalcPeriod, and when its site factor
 * changes.
 */
final class SlurmQueue {
  /** A job that waits, or has started since the queue was last tidied. */
  static final class Entry {
    int job;
    int slot;
    int partition;
    int tier;
    long submitted;
    double fixedPriority;
    long siteFactor;
    long priority;
  }

  private static final Comparator<Entry> ORDER =
      (one, other) -> {
        if (one.tier != other.tier) {
          return Integer.compare(other.tier, one.tier);
        }
        if (one.priority != other.priority) {
          return Long.compare(other.priority, one.priority);
        }
        return one.submitted != other.submitted
            ? Long.compare(one.submitted, other.submitted)
            : Integer.compare(one.job, other.job);
      };

  private final LogState state;
  private final SlurmSetup setup;
  private final SlurmConf.Priorities weights;
  private final double unitsPerProcessor;
  private final int highestJobFactor;
  private final int highestQos;
  private final FairShare fairShare;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<Integer, Entry> waiting = new HashMap<>();
  private boolean isSorted = true;

  SlurmQueue(LogState state, SlurmSetup setup, LogScale scale) {
    this.state = state;
    this.setup = setup;
    weights = setup.conf().priorities();
    unitsPerProcessor = scale.unitsPerProcessor();
    highestJobFactor =
        setup.partitions().stream().mapToInt(SlurmSetup.Rank::jobFactor).reduce(1, Math::max);
    highestQos = setup.qosPriorities().stream().reduce(1, Math::max);
    fairShare = new FairShare(setup);
  }

  /** The jobs in order. Those that have started may still be among them: see {@link #waits}. */
  List<Entry> inOrder() {
    if (entries.size() > waiting.size() + waiting.size() / 4) {
      entries.removeIf(entry -> !waits(entry));
    }
    if (!isSorted) {
      entries.sort(ORDER);
      isSorted = true;
    }
    return entries;
  }

  boolean waits(Entry entry) {
    return state.history().slot(entry.job) != LogState.NONE;
  }

  void add(int job, int slot, long siteFactor) {
    JobRequest request = state.labels(slot).request();
    var entry = new Entry();
    entry.job = job;
    entry.slot = slot;
    entry.partition =
        request.parts().isEmpty() ? JobPart.ANY_PARTITION : request.parts().get(0).partition();
    SlurmSetup.Rank rank =
        entry.partition >= 0 && entry.partition < setup.partitions().size()
            ? setup.partitions().get(entry.partition)
            : new SlurmSetup.Rank(1, 1);
    int qos =
        request.qos() < setup.qosPriorities().size() ? setup.qosPriorities().get(request.qos()) : 0;
    entry.tier = rank.tier();
    entry.submitted = state.arrival(slot) - request.heldSeconds();
    entry.siteFactor = siteFactor;
    entry.fixedPriority =
        (double) weights.sizeWeight() * sizeFactor(slot)
            + (double) weights.partitionWeight()
                * rank.jobFactor()
                / (weights.normalisesPartitions() ? highestJobFactor : 1)
            + (double) weights.qosWeight() * qos / (weights.normalisesQos() ? highestQos : 1);
    prioritise(entry, state.arrival(slot));
    waiting.put(job, entry);
    entries.add(
        isSorted ? -1 - Collections.binarySearch(entries, entry, ORDER) : entries.size(), entry);
  }

  void started(int job, long now) {
    waiting.remove(job);
    fairShare.started(state.history().labels(job), state.history().demand(job, 0), now);
  }

  void finished(int job, long now) {
    fairShare.finished(
        state.history().labels(job),
        state.history().demand(job, 0),
        state.history().startTime(job),
        now);
  }

  /** Returns whether that is a change. */
  boolean setSiteFactor(int slot, long siteFactor) {
    Entry entry = Objects.requireNonNull(waiting.get(state.rank(slot)));
    if (entry.siteFactor == siteFactor) {
      return false;
    }
    entry.siteFactor = siteFactor;
    prioritise(entry, state.now());
    isSorted = false;
    return true;
  }

  void recalculate(long time) {
    if (weights.fairShareWeight() > 0) {
      fairShare.update(time);
    }
    waiting.values().forEach(entry -> prioritise(entry, time));
    isSorted = false;
  }

  private void prioritise(Entry entry, long time) {
    long waited = time - state.history().submitTime(entry.job);
    double age = waited >= weights.maxAge() ? 1 : (double) waited / (double) weights.maxAge();
    double priority =
        entry.fixedPriority
            + (double) entry.siteFactor
            + (double) weights.ageWeight() * age
            + (weights.fairShareWeight() == 0
                ? 0
                : (double) weights.fairShareWeight()
                    * fairShare.factor(state.history().labels(entry.job)));
    // Basic priorities count down from near the largest, so no threshold for reserving is above
    // them.
    entry.priority = weights.isMultifactor() ? Math.max(1, (long) priority) : Long.MAX_VALUE;
  }

  /** The mean of the job's shares of the nodes and of the CPUs, unless it is taken per minute. */
  private double sizeFactor(int slot) {
    double cpuShare = (double) state.demand(slot, 0) / state.capacity(0, 0);
    NodeState nodes = state.nodes();
    double nodeShare =
        nodes == null || !nodes.layout().hasRealNodes()
            ? Math.max(cpuShare, unitsPerProcessor / state.capacity(0, 0))
            : (double) state.parts(slot).get(0).leastNodes() / nodes.layout().size();
    double size =
        weights.sizeIsPerMinute()
            ? Math.max(nodeShare, cpuShare) / Math.ceil(state.estimate(slot) / 60.0)
            : (nodeShare + cpuShare) / 2;
    return weights.favoursSmall() ? 1 - size : size;
  }
}
