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
    tail++;
    settle(size() - 1, request, arrival, entry);
  }

  void sortBy(Due newOrder) {
    order = newOrder;
    offset = lane.offset(order);
    for (int position = 1; position < size(); position++) {
      settle(position, request(position), arrival(position), entry(position));
    }
  }

  /** An insertion sort's step. Requests seldom pass one another in a lane, so it is short. */
  private void settle(int from, int request, long arrival, long entry) {
    long due = order.of(arrival, entry, offset);
    int at = from;
    while (at > 0 && (due(at - 1) > due || (due(at - 1) == due && request(at - 1) > request))) {
      put(at, request(at - 1), arrival(at - 1), entry(at - 1));
      at--;
    }
    put(at, request, arrival, entry);
  }

  private void put(int position, int request, long arrival, long entry) {
    requests[head + position] = request;
    arrivals[head + position] = arrival;
    entries[head + position] = entry;
  }

  void removeFirst() {
    head++;
  }

  /** Returns false if the request is not here. */
  boolean remove(int request) {
    for (int position = 0; position < size(); position++) {
      if (request(position) == request) {
        for (int at = position; at > 0; at--) {
          put(at, request(at - 1), arrival(at - 1), entry(at - 1));
        }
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
