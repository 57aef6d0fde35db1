package slotwise.env.pipeline;

import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.Environment;

/**
 * What a policy sees: a stage with a free instance and a queue, and the rest of the system. It
 * shows estimates only, and no branch before a request takes it. Times are in microseconds.
 */
public final class PipelineState {
  private final PipelineSpec spec;
  private final long longestSla;
  private final List<StageState> stages;
  private Due order = Due.ENTRY;

  /** By application and step. */
  final List<List<Lane>> lanes;

  final ArrivedRequests requests = new ArrivedRequests();
  long now;
  StageState current;

  PipelineState(PipelineSpec spec) {
    this.spec = spec;
    longestSla = spec.longestSla();
    lanes = IntStream.range(0, spec.applications().size()).mapToObj(a -> Lane.of(spec, a)).toList();
    stages =
        IntStream.range(0, spec.stages().size())
            .mapToObj(stage -> new StageState(stage, spec.stages().get(stage), lanes))
            .toList();
    current = stages.get(0);
  }

  public PipelineSpec spec() {
    return spec;
  }

  public long now() {
    return now;
  }

  /** The stage that the decision is about. */
  public StageState stage() {
    return current;
  }

  public List<StageState> stages() {
    return stages;
  }

  /** Puts every queue in this order, which actions then refer to. It is free if unchanged. */
  public void sortBy(Due newOrder) {
    if (newOrder != order) {
      order = newOrder;
      stages.forEach(stage -> stage.queue().sortBy(newOrder));
    }
  }

  /** Once the head's deadline has come, waiting runs the largest batch, so every episode ends. */
  public boolean mayWait() {
    return current.queue().deadline(0) > now;
  }

  /** How long {@link Environment#MOVE_ON} leaves a stage idle, unless its queue grows first. */
  public long moveOnMicros() {
    return Math.max(1, longestSla / 25);
  }

  long longestSla() {
    return longestSla;
  }

  /** How far back a network is told of arrivals, and so a saved history must keep them. */
  long longestMemory() {
    return 2 * longestSla;
  }

  /** The requests that arrived in the last so many microseconds. */
  public int recentArrivals(long micros) {
    return requests.after(now - micros);
  }
}
