package slotwise.agent.rules.market;

/** Sorts numbered members into queues, one for each kind, without allocating. */
final class KindQueues {
  private final int[] first;
  private final int[] last;
  private final int[] size;
  private final int[] next; // [member]
  private int count;

  KindQueues(int members) {
    first = new int[members];
    last = new int[members];
    size = new int[members];
    next = new int[members];
  }

  void clear() {
    count = 0;
  }

  int count() {
    return count;
  }

  /** A kind equal to {@link #count()} is a new one. */
  void add(int kind, int member) {
    if (kind == count) {
      first[count] = member;
      size[count++] = 0;
    } else {
      next[last[kind]] = member;
    }
    last[kind] = member;
    size[kind]++;
  }

  int size(int kind) {
    return size[kind];
  }

  int first(int kind) {
    return first[kind];
  }

  int take(int kind) {
    int member = first[kind];
    first[kind] = next[member];
    size[kind]--;
    return member;
  }
}
