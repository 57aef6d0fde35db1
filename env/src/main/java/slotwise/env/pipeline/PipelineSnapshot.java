package slotwise.env.pipeline;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * All that a {@link PipelineState} remembers, as plain data. Saved histories and test vectors store
 * the component names. Stages name a request by its place in the list.
 *
 * @param requests those that are in progress, in a batch or recent, in order of arrival
 */
public record PipelineSnapshot(long now, List<Request> requests, List<StageSnapshot> stages) {
  /** The steps that a request passes by, and those that lie behind it, are bits. */
  public record Request(long id, int application, long arrival, int skipped, int settled) {}

  /** A request in a queue, and when it came there. */
  public record Queued(int request, long entry) {}

  /** The batch on one instance. */
  public record Running(int instance, long start, long expectedFinish, List<Integer> requests) {}

  /** The free instances are in the order in which they will be used. */
  public record StageSnapshot(
      List<Queued> queue,
      List<Running> running,
      List<Integer> free,
      long pausedUntil,
      boolean wakesOnEntry,
      int batchesEnded,
      int lastBatch,
      long lastBatchMicros,
      long lastStart,
      long lastEstimate) {}

  /** Requests get their ids from their numbers. */
  public static PipelineSnapshot of(PipelineState state, IntToLongFunction idOf) {
    ArrivedRequests all = state.requests;
    var kept = new BitSet();
    kept.set(all.size - state.recentArrivals(state.longestMemory()), all.size);
    for (StageState stage : state.stages()) {
      IntStream.range(0, stage.queue().size()).map(stage.queue()::request).forEach(kept::set);
      stage.instances().forEach(instance -> instance.requests().forEach(kept::set));
    }
    int[] numbers = kept.stream().toArray();
    return new PipelineSnapshot(
        state.now,
        kept.stream()
            .mapToObj(
                n ->
                    new Request(
                        idOf.applyAsLong(n),
                        all.application[n],
                        all.arrival[n],
                        all.skipped[n],
                        all.settled[n]))
            .toList(),
        state.stages().stream()
            .map(stage -> of(stage, request -> Arrays.binarySearch(numbers, request)))
            .toList());
  }

  private static StageSnapshot of(StageState stage, IntUnaryOperator placeOf) {
    StageQueue queue = stage.queue();
    return new StageSnapshot(
        IntStream.range(0, queue.size())
            .mapToObj(at -> new Queued(placeOf.applyAsInt(queue.request(at)), queue.entry(at)))
            .toList(),
        stage.instances().stream()
            .filter(instance -> instance.size > 0)
            .map(
                batch ->
                    new Running(
                        batch.number,
                        batch.start,
                        batch.expectedFinish,
                        batch.requests().map(placeOf).boxed().toList()))
            .toList(),
        stage.free.stream().map(Instance::number).toList(),
        stage.pausedUntil,
        stage.wakesOnEntry,
        stage.batchesEnded,
        stage.lastBatch,
        stage.lastBatchMicros,
        stage.lastStart,
        stage.lastEstimate);
  }

  /** Builds the state again. A request's number there is its place in the list. */
  public PipelineEvents restore(PipelineSpec spec, PipelineEvents.Listener listener) {
    var events = new PipelineEvents(spec, listener);
    PipelineState state = events.state();
    state.now = now;
    state.sortBy(PipelineLayout.ORDER);
    for (Request request : requests) {
      int number = state.requests.add(request.arrival, request.application, request.skipped);
      state.requests.settled[number] = request.settled;
    }
    for (StageState stage : state.stages()) {
      restore(stages.get(stage.index()), stage, events);
    }
    return events;
  }

  private void restore(StageSnapshot saved, StageState stage, PipelineEvents events) {
    for (Queued one : saved.queue) {
      List<Lane> lanes = events.state().lanes.get(requests.get(one.request).application);
      events.enter(one.request, lanes.get(events.stepAt(one.request, stage.index())), one.entry);
    }
    for (Running batch : saved.running) {
      Instance instance = stage.instances().get(batch.instance);
      instance.start = batch.start;
      instance.expectedFinish = batch.expectedFinish;
      batch.requests.forEach(request -> instance.requests[instance.size++] = request);
    }
    stage.free.clear();
    saved.free.forEach(number -> stage.free.add(stage.instances().get(number)));
    stage.pausedUntil = saved.pausedUntil;
    stage.wakesOnEntry = saved.wakesOnEntry;
    stage.batchesEnded = saved.batchesEnded;
    stage.lastBatch = saved.lastBatch;
    stage.lastBatchMicros = saved.lastBatchMicros;
    stage.lastStart = saved.lastStart;
    stage.lastEstimate = saved.lastEstimate;
  }
}
