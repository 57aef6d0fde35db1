package slotwise.env.pipeline;

import java.util.ArrayDeque;
import java.util.List;
import java.util.stream.IntStream;

/** One stage as a policy sees it. */
public final class StageState {
  private final int index;
  private final Stage stage;
  private final List<Lane> lanes;
  private final StageQueue queue;
  private final List<Instance> instances;

  final ArrayDeque<Instance> free = new ArrayDeque<>();

  /** No policy is asked about this stage before then. */
  long pausedUntil;

  boolean wakesOnEntry;
  int batchesEnded;
  int lastBatch;
  long lastBatchMicros;
  long lastStart;

  /** The estimated time of the batch that started last. */
  long lastEstimate;

  StageState(int index, Stage stage, List<List<Lane>> allLanes) {
    this.index = index;
    this.stage = stage;
    lanes = allLanes.stream().flatMap(List::stream).filter(lane -> lane.stage() == index).toList();
    queue = new StageQueue(lanes);
    instances =
        IntStream.range(0, stage.instances())
            .mapToObj(number -> new Instance(index, number, stage.maxBatch()))
            .toList();
  }

  void clear() {
    queue.clear();
    instances.forEach(instance -> instance.size = 0);
    free.clear();
    free.addAll(instances);
    pausedUntil = 0;
    batchesEnded = 0;
    lastBatch = 0;
    lastBatchMicros = 0;
    lastStart = 0;
    lastEstimate = 0;
  }

  /** Its place among the spec's stages. */
  public int index() {
    return index;
  }

  public int maxBatch() {
    return stage.maxBatch();
  }

  /** One for each application that uses the stage. */
  public List<Lane> lanes() {
    return lanes;
  }

  public StageQueue queue() {
    return queue;
  }

  /** The largest batch there is, once so many requests have left the head of the queue. */
  public int largestBatch(int dropped) {
    return Math.min(queue.size() - dropped, stage.maxBatch());
  }

  public List<Instance> instances() {
    return instances;
  }

  public int freeInstances() {
    return free.size();
  }

  /** When the latest batch started. */
  public long lastStart() {
    return lastStart;
  }

  /**
   * The time between starts that would spread batches like the latest evenly over the instances.
   */
  public long headway() {
    return lastEstimate / instances.size();
  }

  public int batchesEnded() {
    return batchesEnded;
  }

  /** The size of the batch that ended last, or 0 before any has. */
  public int lastBatch() {
    return lastBatch;
  }

  /** How long that batch really took. */
  public long lastBatchMicros() {
    return lastBatchMicros;
  }
}
