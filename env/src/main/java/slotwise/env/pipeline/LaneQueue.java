package slotwise.env.pipeline;

/** The requests of one lane that wait at its stage, earliest due first. */
final class LaneQueue {
  final Lane lane;
  private Due order = Due.ENTRY;
  private long offset;
  private int[] requests = new int[16];
  private long[] arrivals = new long[16];
  private long[] entries = new long[16];
  private int head;
  private int tail;

  LaneQueue(Lane lane) {
    this.lane = lane;
  }

  int size() {
    return tail - head;
  }

  int request(int position) {
    return requests[head + position];
  }

  long arrival(int position) {
    return arrivals[head + position];
  }

  long entry(int position) {
    return entries[head + position];
  }

  long due(int position) {
    return order.of(arrival(position), entry(position), offset);
  }

  void add(int request, long arrival, long entry) {
    if (tail == requests.length) {
      makeRoom();
    }
    insert(request, arrival, entry, head > 0);
  }

  private void insert(int request, long arrival, long entry, boolean mayGrowAtHead) {
    int position = placeOf(order.of(arrival, entry, offset), request);
    if (position < size() / 2 && mayGrowAtHead) {
      move(head, head - 1, position);
      head--;
    } else {
      move(head + position, head + position + 1, size() - position);
      tail++;
    }
    requests[head + position] = request;
    arrivals[head + position] = arrival;
    entries[head + position] = entry;
  }

  /** Requests seldom pass one another in a lane, so the tail is tried first. */
  private int placeOf(long due, int request) {
    int low = 0;
    int high = size();
    for (int probe = high - 1; low < high; probe = (low + high) >>> 1) {
      if (due(probe) > due || (due(probe) == due && request(probe) > request)) {
        high = probe;
      } else {
        low = probe + 1;
      }
    }
    return low;
  }

  private void move(int from, int to, int count) {
    if (count > 0) {
      System.arraycopy(requests, from, requests, to, count);
      System.arraycopy(arrivals, from, arrivals, to, count);
      System.arraycopy(entries, from, entries, to, count);
    }
  }

  void sortBy(Due newOrder) {
    order = newOrder;
    offset = lane.offset(order);
    // Adding an entry again overwrites nothing but itself and those already added.
    int end = tail;
    tail = head;
    for (int at = head; at < end; at++) {
      insert(requests[at], arrivals[at], entries[at], false);
    }
  }

  void removeFirst() {
    head++;
  }

  /** Returns false if the request is not here. */
  boolean remove(int request) {
    for (int position = 0; position < size(); position++) {
      if (request(position) == request) {
        move(head, head + 1, position);
        head++;
        return true;
      }
    }
    return false;
  }

  void clear() {
    head = 0;
    tail = 0;
  }

  private void makeRoom() {
    int length = Math.max(requests.length, 2 * size());
    requests = slid(requests, length > requests.length ? new int[length] : requests);
    arrivals = slid(arrivals, length > arrivals.length ? new long[length] : arrivals);
    entries = slid(entries, length > entries.length ? new long[length] : entries);
    tail = size();
    head = 0;
  }

  private <A> A slid(A from, A to) {
    System.arraycopy(from, head, to, 0, size());
    return to;
  }
}
