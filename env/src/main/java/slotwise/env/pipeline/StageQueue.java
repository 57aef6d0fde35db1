package slotwise.env.pipeline;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import slotwise.env.observe.Observations;

/**
 * The requests that wait at one stage, by position from the head. It merges its lanes only as far
 * as anyone looks, so a deep queue costs no more than a short one.
 */
public final class StageQueue {
  private final LaneQueue[] lanes;
  private final boolean hasOneLatency;
  private int size;

  private final int[] mergedFromLane;
  private int merged;
  private int[] laneAt = new int[16];
  private int[] placeInLane = new int[16];

  StageQueue(List<Lane> lanes) {
    this.lanes = lanes.stream().map(LaneQueue::new).toArray(LaneQueue[]::new);
    hasOneLatency = lanes.stream().map(lane -> lane.step.latency()).distinct().count() == 1;
    mergedFromLane = new int[lanes.size()];
  }

  public int size() {
    return size;
  }

  public Lane lane(int position) {
    return queueOf(position).lane;
  }

  /** The request's number in its episode, counted in order of arrival. */
  public int request(int position) {
    return queueOf(position).request(placeInLane[position]);
  }

  /** When the request entered this queue. */
  public long entry(int position) {
    return queueOf(position).entry(placeInLane[position]);
  }

  public long deadline(int position) {
    LaneQueue queue = queueOf(position);
    return queue.arrival(placeInLane[position]) + queue.lane.sla();
  }

  public long due(Due due, int position) {
    LaneQueue queue = queueOf(position);
    int place = placeInLane[position];
    return due.of(queue.arrival(place), queue.entry(place), queue.lane.offset(due));
  }

  /** The estimated time of a batch. With mixed input sizes it is the mean of its members' own. */
  public long estimate(int from, int batch) {
    if (hasOneLatency || batch == 0) {
      return lanes[0].lane.estimate(batch);
    }
    long sum = 0;
    for (int position = from; position < from + batch; position++) {
      sum += lane(position).estimate(batch);
    }
    return sum / batch;
  }

  /** Whether a batch's time depends on its size alone. */
  boolean hasOneLatency() {
    return hasOneLatency;
  }

  /** The lane's place in {@link StageState#lanes()}. */
  int laneNumber(int position) {
    mergeTo(position);
    return laneAt[position];
  }

  private LaneQueue queueOf(int position) {
    return lanes[laneNumber(position)];
  }

  private void mergeTo(int position) {
    Objects.checkIndex(position, size);
    if (position >= laneAt.length) {
      laneAt = Arrays.copyOf(laneAt, Observations.grown(position));
      placeInLane = Arrays.copyOf(placeInLane, laneAt.length);
    }
    if (merged == 0) {
      Arrays.fill(mergedFromLane, 0);
    }
    for (; merged <= position; merged++) {
      int first = laneOfNext();
      laneAt[merged] = first;
      placeInLane[merged] = mergedFromLane[first]++;
    }
  }

  private int laneOfNext() {
    int first = -1;
    long firstDue = Long.MAX_VALUE;
    int firstRequest = 0;
    for (int lane = 0; lane < lanes.length; lane++) {
      int place = mergedFromLane[lane];
      if (place < lanes[lane].size()) {
        long due = lanes[lane].due(place);
        int request = lanes[lane].request(place);
        if (due < firstDue || (due == firstDue && request < firstRequest)) {
          first = lane;
          firstDue = due;
          firstRequest = request;
        }
      }
    }
    return first;
  }

  void add(int laneNumber, int request, long arrival, long now) {
    lanes[laneNumber].add(request, arrival, now);
    size++;
    merged = 0;
  }

  /** The count must be at least 1. */
  void removeFirst(int count) {
    mergeTo(count - 1);
    for (int position = 0; position < count; position++) {
      lanes[laneAt[position]].removeFirst();
    }
    size -= count;
    merged = 0;
  }

  void remove(int laneNumber, int request) {
    if (lanes[laneNumber].remove(request)) {
      size--;
      merged = 0;
    }
  }

  void sortBy(Due order) {
    Stream.of(lanes).forEach(lane -> lane.sortBy(order));
    merged = 0;
  }

  void clear() {
    Stream.of(lanes).forEach(LaneQueue::clear);
    size = 0;
    merged = 0;
  }
}
