package slotwise.env.node;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;
import slotwise.env.workload.JobPart;

/** What runs on each node now. */
public final class NodeState {
  /** How many of the latest changes {@link #tellChangesSince} knows. */
  private static final int JOURNAL = 1 << 10;

  private static final int REMEMBERED_JOBS = 1 << 16;

  private final NodeLayout layout;
  private final NodeRoom empty;
  private final IndexedRoom room;
  private final NodePicker picker;
  final TreeSet<RunningJob> byEnd = new TreeSet<>();
  private final List<@Nullable RunningJob> byJob = new ArrayList<>();
  private final BitSet seen = new BitSet();
  private final Set<List<JobPart>> possible = Collections.newSetFromMap(new IdentityHashMap<>());
  // The latest starts and finishes, in a ring.
  private final RunningJob[] changed = new RunningJob[JOURNAL];
  private final int[] changeSign = new int[JOURNAL];
  private long changes;
  private long releases;

  public NodeState(NodeLayout layout) {
    this.layout = layout;
    empty = new NodeRoom(layout);
    room = new IndexedRoom(layout);
    picker = new NodePicker(layout);
  }

  public NodeLayout layout() {
    return layout;
  }

  /** What is free now. The caller must not change it. */
  public NodeRoom room() {
    return room;
  }

  /** What is free when nothing runs. The caller must not change it. */
  public NodeRoom empty() {
    return empty;
  }

  public NodePicker picker() {
    return picker;
  }

  /** The set of all nodes. */
  public long[] all() {
    return layout.members(JobPart.ANY_PARTITION);
  }

  /** The running jobs, by their expected ends. */
  public Collection<RunningJob> running() {
    return Collections.unmodifiableCollection(byEnd);
  }

  /** Counts the times that room has grown. */
  public long releases() {
    return releases;
  }

  /** When the next running job is expected to end after a time, if any is. */
  public OptionalLong endAfter(long time) {
    RunningJob next = byEnd.higher(RunningJob.lastToEndAt(time));
    return next == null ? OptionalLong.empty() : OptionalLong.of(next.expectedEnd());
  }

  /** Counts the starts and finishes. */
  public long changes() {
    return changes;
  }

  /**
   * Tells of each start, with a sign of -1, and each finish, with 1, since there had been so many
   * changes. Returns false, and tells nothing, if that is too long ago or the count is negative.
   */
  public boolean tellChangesSince(long seen, ObjIntConsumer<RunningJob> listener) {
    if (seen < 0 || changes - seen > JOURNAL) {
      return false;
    }
    for (long change = seen; change < changes; change++) {
      int at = (int) (change % JOURNAL);
      listener.accept(changed[at], changeSign[at]);
    }
    return true;
  }

  /** Where a running job lies. */
  public Allocation nodesOf(int job) {
    return Objects.requireNonNull(byJob.get(job)).nodes();
  }

  /** Whether these nodes exist, come once each, and have this much free. */
  public boolean hasRoomFor(Allocation job) {
    int resources = layout.resources();
    if (job.amounts().length != job.size() * resources) {
      return false;
    }
    for (int at = 0; at < job.amounts().length; at++) {
      int node = job.node(at / resources);
      int amount = job.amounts()[at];
      if (node < 0
          || node >= layout.size()
          || amount < 0
          || amount > room.free(node, at % resources)) {
        return false;
      }
    }
    if (job.size() == 1) {
      return true;
    }
    seen.clear();
    for (int i = 0; i < job.size(); i++) {
      seen.set(job.node(i));
    }
    return seen.cardinality() == job.size();
  }

  /** Whether the empty cluster has room for a job. */
  public boolean canEverHold(List<JobPart> parts) {
    if (possible.contains(parts)) {
      return true;
    }
    if (possible.size() == REMEMBERED_JOBS) {
      possible.clear();
    }
    return parts.stream()
            .allMatch(
                part ->
                    part.partition() >= JobPart.ANY_PARTITION
                        && part.partition() < layout.partitions())
        && picker.fits(parts, empty, all())
        && possible.add(parts);
  }

  public void clear() {
    room.copy(empty);
    byEnd.clear();
    byJob.clear();
    changes += JOURNAL + 1;
    releases++;
  }

  public void start(RunningJob job) {
    byEnd.add(job);
    while (byJob.size() <= job.job()) {
      byJob.add(null);
    }
    byJob.set(job.job(), job);
    change(-1, job);
  }

  public void finish(int job) {
    RunningJob ended = Objects.requireNonNull(byJob.set(job, null));
    byEnd.remove(ended);
    releases++;
    change(1, ended);
  }

  private void change(int sign, RunningJob job) {
    room.add(sign, job.nodes());
    int at = (int) (changes++ % JOURNAL);
    changed[at] = job;
    changeSign[at] = sign;
  }
}
