package slotwise.env.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The batches that a stage is expected to start for its queue and for the requests now running just
 * before it, if each instance in turn takes all that waits, at least three quarters of a headway
 * after the one before.
 */
final class StagePlan {
  private final int maxBatch;
  private final long[] free;
  private final long[] starts;
  private final int[] sizes;
  private final List<Instance> upstream = new ArrayList<>();
  private int count;

  /** Over the batches that are running and the one that ended last. */
  private int meanSize;

  StagePlan(StageState stage) {
    free = new long[stage.instances().size()];
    starts = new long[2 * free.length + 3];
    sizes = new int[starts.length];
    maxBatch = stage.maxBatch();
  }

  void update(PipelineState state, StageState stage, StageFlows flows) {
    int requests = stage.lastBatch;
    for (int i = 0; i < free.length; i++) {
      Instance instance = stage.instances().get(i);
      free[i] = instance.size > 0 ? Math.max(state.now, instance.expectedFinish) : state.now;
      requests += instance.size;
    }
    meanSize = requests / (1 + free.length - stage.freeInstances());
    Arrays.sort(free);
    flows.listRunningBefore(stage, state, upstream);
    Lane lane = stage.lanes().get(0);
    double pending = stage.queue().size();
    int entered = 0;
    long earliest = stage.lastStart + stage.headway() * 3 / 4;
    for (count = 0;
        count < starts.length - 1 && (pending >= 1 || entered < upstream.size());
        count++) {
      long start = Math.max(earliest, free[count % free.length]);
      start = pending >= 1 ? start : Math.max(start, upstream.get(entered).expectedFinish);
      for (;
          entered < upstream.size() && upstream.get(entered).expectedFinish <= start;
          entered++) {
        Instance before = upstream.get(entered);
        pending += before.size * flows.onward[before.stage][stage.index()];
      }
      starts[count] = start;
      sizes[count] = Math.min(maxBatch, (int) pending);
      pending -= sizes[count];
      long micros = lane.estimate(sizes[count]);
      free[count % free.length] = start + micros;
      earliest = start + micros / free.length * 3 / 4;
    }
    // The last turn is empty, and follows whatever the plan had no room for.
    long backlog = ((long) pending / maxBatch) * lane.estimate(maxBatch) / free.length;
    starts[count] = Math.max(earliest, free[count % free.length]) + backlog;
    sizes[count] = 0;
  }

  /**
   * How long so many requests take from entering at this time to leaving. The more instances there
   * are, the more turns come first and the less the plan holds, so it gives way to the wait and the
   * batch that are usual.
   */
  long timeThrough(Lane lane, long entry, int requests) {
    int turn = turnAt(entry);
    long planned =
        Math.max(0, starts[turn] - entry)
            + lane.estimate(Math.min(maxBatch, sizes[turn] + requests));
    if (free.length <= 2) {
      return planned;
    }
    long batch = lane.estimate(Math.min(maxBatch, Math.max(meanSize, requests)));
    long usual = Math.max(starts[0] - entry, batch / (2L * free.length)) + batch;
    return usual + (planned - usual) / (free.length - 1);
  }

  /**
   * When requests that enter at this time would start, or earlier if an instance is free by then.
   */
  long startAfter(long time) {
    return starts[turnAt(time)];
  }

  /** The turn that requests entering at this time would be part of. */
  private int turnAt(long time) {
    int turn = 0;
    while (turn < count && (starts[turn] < time || sizes[turn] == maxBatch)) {
      turn++;
    }
    return turn;
  }
}
