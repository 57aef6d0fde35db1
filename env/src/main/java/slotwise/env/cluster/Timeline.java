package slotwise.env.cluster;

import java.util.Arrays;

/**
 * One machine's free capacity from now on, as a step function. Segment 0 starts now, and the last
 * segment is wholly free and never ends.
 */
public class Timeline {
  /** The start time of a job that cannot be placed. */
  public static final long NEVER = Long.MAX_VALUE;

  private static final int SHORT_SCAN = 16;

  private final int resources;
  private final int[] capacity;
  private long[] from = new long[8];
  private int[] free; // [segment][resource]
  private int segments;

  protected Timeline(Machine machine) {
    capacity = machine.capacity().stream().mapToInt(Integer::intValue).toArray();
    resources = capacity.length;
    free = new int[from.length * resources];
    reset();
  }

  public int capacity(int resource) {
    return capacity[resource];
  }

  public int segments() {
    return segments;
  }

  public long from(int segment) {
    return from[segment];
  }

  public int free(int segment, int resource) {
    return free[segment * resources + resource];
  }

  /** When the machine falls empty, which is now if it is empty. */
  public long busyUntil() {
    return from[segments - 1];
  }

  /** The segment that holds a time from now on. */
  public int segmentAt(long time) {
    if (time <= from[0]) {
      return 0;
    }
    if (time >= busyUntil()) {
      return segments - 1;
    }
    int segment = 0;
    for (int span = segments; span > SHORT_SCAN; span -= span / 2) {
      segment += from[segment + span / 2] <= time ? span / 2 : 0;
    }
    while (segment + 1 < segments && from[segment + 1] <= time) {
      segment++;
    }
    return segment;
  }

  void forgiveOverbooking() {
    for (int i = 0; i < segments * resources; i++) {
      free[i] = Math.max(0, free[i]);
    }
  }

  void reset() {
    segments = 1;
    from[0] = 0;
    System.arraycopy(capacity, 0, free, 0, resources);
  }

  protected void advanceTo(long time) {
    int past = 0;
    while (past + 1 < segments && from[past + 1] <= time) {
      past++;
    }
    if (past > 0) {
      segments -= past;
      System.arraycopy(from, past, from, 0, segments);
      System.arraycopy(free, past * resources, free, 0, segments * resources);
    }
    from[0] = time;
  }

  /** The first time up to {@code latestStart} from which the demand fits throughout, or NEVER. */
  protected long earliestStart(int[] demands, int offset, int ticks, long latestStart) {
    return earliestStart(0, demands, offset, ticks, latestStart);
  }

  /** The same, for a start in segment {@code first} or later. */
  protected long earliestStart(int first, int[] demands, int offset, int ticks, long latestStart) {
    long start = from[first];
    for (int segment = first; start <= latestStart; segment++) {
      boolean fits = fits(segment, demands, offset);
      if (segment == segments - 1) {
        return fits ? start : NEVER;
      }
      if (!fits) {
        start = from[segment + 1];
      } else if (from[segment + 1] >= start + ticks) {
        return start;
      }
    }
    return NEVER;
  }

  protected void reserve(int[] demands, int offset, long start, long finish) {
    int first = splitAt(start);
    int end = splitAt(finish);
    add(-1, demands, offset, first, end);
  }

  /** The same from the start of a segment, which spares the search for it. */
  protected void reserveFrom(int first, int[] demand, long finish) {
    int last = first;
    while (last + 1 < segments && from[last + 1] <= finish) {
      last++;
    }
    add(-1, demand, 0, first, split(last, finish));
  }

  /** Gives back what a job that ends now had reserved until a later time. */
  void release(int[] demand, long until) {
    if (until <= from[0]) {
      return;
    }
    int end = splitAt(until);
    add(1, demand, 0, 0, end);
    int after = end * resources;
    if (Arrays.equals(free, after - resources, after, free, after, after + resources)) {
      segments--;
      System.arraycopy(from, end + 1, from, end, segments - end);
      System.arraycopy(free, after + resources, free, after, (segments - end) * resources);
    }
  }

  protected void copy(Timeline other) {
    if (from.length < other.from.length) {
      from = new long[other.from.length];
      free = new int[other.free.length];
    }
    segments = other.segments;
    System.arraycopy(other.from, 0, from, 0, segments);
    System.arraycopy(other.free, 0, free, 0, segments * resources);
  }

  /** Whether the demand at this offset fits in the segment. */
  public boolean fits(int segment, int[] demands, int offset) {
    int at = segment * resources;
    int last = resources - 1;
    // Or-ing the signs spares branches, and taking both ends first spares two resources a loop.
    int shortfall = (free[at] - demands[offset]) | (free[at + last] - demands[offset + last]);
    for (int r = 1; r < last; r++) {
      shortfall |= free[at + r] - demands[offset + r];
    }
    return shortfall >= 0;
  }

  private void add(int sign, int[] demands, int offset, int first, int end) {
    if (resources == 1) {
      // Without a stride, the JIT turns this loop into vector instructions.
      int units = sign * demands[offset];
      for (int segment = first; segment < end; segment++) {
        free[segment] += units;
      }
      return;
    }
    for (int r = 0; r < resources; r++) {
      int units = sign * demands[offset + r];
      for (int segment = first; segment < end; segment++) {
        free[segment * resources + r] += units;
      }
    }
  }

  /** Returns the segment that starts at this time, making it if need be. */
  private int splitAt(long time) {
    return split(segmentAt(time), time);
  }

  private int split(int segment, long time) {
    if (from[segment] == time) {
      return segment;
    }
    if (segments == from.length) {
      from = Arrays.copyOf(from, 2 * segments);
      free = Arrays.copyOf(free, 2 * segments * resources);
    }
    int moved = segments++ - segment;
    System.arraycopy(from, segment, from, segment + 1, moved);
    System.arraycopy(free, segment * resources, free, (segment + 1) * resources, moved * resources);
    from[segment + 1] = time;
    return segment + 1;
  }
}
