package slotwise.env.node;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import slotwise.env.workload.JobPart;

/**
 * The nodes as the estimates say they will be when one waiting job can start. No nodes are set
 * aside for it: it counts the pieces of that job which each node will have room for, and another
 * job is harmless if enough are left. From one event to the next it only follows what changed.
 */
public final class Outlook {
  private static final Allocation NOWHERE = new Allocation(new int[0], new int[0]);

  private final NodeState nodes;
  private final NodePicker picker;
  private final NodeRoom future; // Without the jobs that are expected to have ended by the time.
  private final int[] pieces; // By node.
  private final long[] usable; // The nodes on which those pieces leave a processor.
  private final Beside harmless = new Beside();
  private final Beside affordable = new Beside();
  private List<JobPart> parts = List.of();
  private long offered;
  private long time;
  private long seenChanges = -NodeState.JOURNAL - 1;
  private boolean mayBeEarlier;

  public Outlook(NodeState nodes) {
    this.nodes = nodes;
    picker = nodes.picker();
    future = new NodeRoom(nodes.layout());
    pieces = new int[nodes.layout().size()];
    usable = new long[nodes.layout().words()];
  }

  /**
   * Moves to the first time from {@code notBefore} on at which the job has room, and returns it.
   */
  public long moveTo(List<JobPart> job, long notBefore) {
    if (!catchUp() || !job.equals(parts)) {
      parts = job;
      mayBeEarlier = true;
      for (int node = 0; node < pieces.length; node++) {
        recount(node);
      }
    }
    if (time < notBefore) {
      release(time, notBefore);
      time = notBefore;
    }
    if (!hasRoom()) {
      goForward();
    } else if (mayBeEarlier) {
      goBack(notBefore);
    }
    // The next call may allow an earlier time.
    mayBeEarlier = time == notBefore;
    affordable.slack =
        parts.size() == 1 ? (int) Math.min(offered - parts.get(0).pieces(), Integer.MAX_VALUE) : 0;
    if (parts.size() > 1) {
      setAside(Objects.requireNonNull(picker.pick(parts, future, nodes.all())));
    }
    return time;
  }

  /** What will be free in a partition at that time, before the job starts. */
  public int[] freeIn(int partition) {
    return future.freeIn(partition);
  }

  /** False if no job that needs so many nodes for such pieces can start now and stay harmless. */
  public boolean mayHaveRoomBeside(int partition, int[] piece, int leastNodes) {
    long[] among = nodes.layout().members(partition);
    int slack = affordable.slack;
    return picker.hasNodes(harmless, among, piece, leastNodes - slack)
        && (slack == 0 || picker.hasNodes(affordable, among, piece, leastNodes));
  }

  /** Whether {@link #pickBeside} would find nodes. */
  public boolean fitsBeside(List<JobPart> other) {
    boolean isOnePiece = other.size() == 1 && other.get(0).pieces() == 1;
    return picker.fits(other, isOnePiece ? affordable : harmless, nodes.all())
        || (!isOnePiece && affordable.slack > 0 && pickBeside(other) != null);
  }

  /** Nodes on which another job could start now and stay past that time, or null. */
  public @Nullable Allocation pickBeside(List<JobPart> other) {
    Allocation found = picker.pick(other, harmless, nodes.all());
    if (found != null || affordable.slack == 0) {
      return found;
    }
    found = picker.pick(other, affordable, nodes.all());
    if (found == null) {
      return null;
    }
    change(-1, found);
    boolean isHarmless = hasRoom();
    change(1, found);
    return isHarmless ? found : null;
  }

  /** Returns false if it had to start afresh. */
  private boolean catchUp() {
    if (nodes.changes - seenChanges > NodeState.JOURNAL) {
      future.copy(nodes.room());
      time = 0;
      seenChanges = nodes.changes;
      return false;
    }
    for (; seenChanges < nodes.changes; seenChanges++) {
      int at = (int) (seenChanges % NodeState.JOURNAL);
      if (nodes.changed[at].expectedEnd() > time) {
        change(nodes.changeSign[at], nodes.changed[at].nodes());
      }
      mayBeEarlier |= nodes.changeSign[at] > 0;
    }
    return true;
  }

  private void goForward() {
    for (RunningJob job : nodes.byEnd.tailSet(after(time))) {
      if (job.expectedEnd() > time && hasRoom()) {
        return;
      }
      time = job.expectedEnd();
      change(1, job.nodes());
    }
  }

  private void goBack(long notBefore) {
    for (RunningJob job :
        nodes.byEnd.subSet(after(notBefore), false, after(time), false).descendingSet()) {
      if (job.expectedEnd() < time && !hasRoom()) {
        release(time - 1, time);
        return;
      }
      time = job.expectedEnd();
      change(-1, job.nodes());
    }
    if (hasRoom()) {
      time = notBefore;
    } else {
      release(time - 1, time);
    }
  }

  /** Frees the nodes of the jobs that end after one time and by another. */
  private void release(long from, long to) {
    for (RunningJob job : nodes.byEnd.subSet(after(from), after(to))) {
      change(1, job.nodes());
    }
  }

  private static RunningJob after(long end) {
    return new RunningJob(Integer.MAX_VALUE, end, NOWHERE);
  }

  private boolean hasRoom() {
    return parts.size() == 1
        ? offered >= parts.get(0).pieces()
        : picker.fits(parts, future, nodes.all());
  }

  private void change(int sign, Allocation job) {
    future.add(sign, job);
    for (int i = 0; i < job.size(); i++) {
      recount(job.node(i));
    }
  }

  private void recount(int node) {
    JobPart part = parts.get(0);
    boolean counts =
        parts.size() == 1 && NodeLayout.contains(nodes.layout().members(part.partition()), node);
    int now = counts ? picker.offer(future, node, part) : 0;
    offered += now - pieces[node];
    pieces[node] = now;
    boolean isUsable = now == 0 || future.free(node, 0) > now * part.each()[0];
    usable[node >> 6] =
        isUsable ? usable[node >> 6] | (1L << node) : usable[node >> 6] & ~(1L << node);
  }

  /** The parts of a heterogeneous job compete for nodes, so counting will not do. */
  private void setAside(Allocation job) {
    Arrays.fill(usable, -1L);
    for (int i = 0; i < job.size(); i++) {
      usable[job.node(i) >> 6] &= ~(1L << job.node(i));
    }
  }

  /** What is free now and stays free then, if each node may lose some of the job's pieces. */
  private final class Beside implements Room {
    int slack;

    @Override
    public int free(int node, int resource) {
      int kept = Math.max(0, pieces[node] - slack) * parts.get(0).each()[resource];
      return Math.min(nodes.room().free(node, resource), future.free(node, resource) - kept);
    }

    @Override
    public long mayHold(int word, long among, int[] piece) {
      return nodes.room().mayHold(word, slack == 0 ? among & usable[word] : among, piece);
    }
  }
}
