package slotwise.env.pipeline;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Keeps a {@link PipelineState} up to date. Whoever runs the batches, be it {@link
 * PipelineSimulator} or a real service, reports the time, each arrival and each batch's end, and
 * passes on the policy's actions.
 */
public final class PipelineEvents {
  /** Hears what follows from events and actions. Requests go by their numbers. */
  public interface Listener {
    void started(Instance batch);

    void dropped(int request, int stage);

    void finished(int request);
  }

  private final PipelineState state;
  private final ArrivedRequests requests;
  private final StageState[] stages;
  private final Listener listener;

  /** By application and step: the lane's number at its stage. */
  private final int[][] laneNumbers;

  /** By application and stage: the step, or -1. */
  private final int[][] stepAt;

  private long wakeTime;

  /** No request has arrived, and every instance is free. */
  public PipelineEvents(PipelineSpec spec, Listener listener) {
    this.listener = listener;
    state = new PipelineState(spec);
    requests = state.requests;
    stages = state.stages().toArray(StageState[]::new);
    laneNumbers = new int[state.lanes.size()][Application.MAX_STEPS];
    stepAt = new int[state.lanes.size()][stages.length];
    Stream.of(stepAt).forEach(steps -> Arrays.fill(steps, -1));
    for (StageState stage : stages) {
      for (int number = 0; number < stage.lanes().size(); number++) {
        Lane lane = stage.lanes().get(number);
        laneNumbers[lane.application()][lane.index] = number;
        stepAt[lane.application()][lane.stage()] = lane.index;
      }
    }
    reset();
  }

  public PipelineState state() {
    return state;
  }

  void reset() {
    requests.size = 0;
    state.now = 0;
    state.stages().forEach(StageState::clear);
  }

  /** Sets the time of the events that follow, which must not be earlier. */
  public void advanceTo(long time) {
    state.now = time;
  }

  /**
   * Queues a request at its first stages, and returns its number.
   *
   * @param skipped the steps that it is already known to pass by, as bits
   */
  public int arrive(int application, int skipped) {
    int request = requests.add(state.now, application, skipped);
    for (Lane lane : state.lanes.get(application)) {
      if (lane.step.after() == 0) {
        enter(request, lane, state.now);
      }
    }
    return request;
  }

  /** Has a request pass by a stage. Returns false if it must go there, or has come that far. */
  public boolean skip(int request, int stage) {
    int step = stepAt(request, stage);
    if (step < 0) {
      return false;
    }
    Application.Step branch = state.lanes.get(requests.application[request]).get(step).step;
    boolean may = branch.chance() < 1 && (branch.after() & ~requests.settled[request]) != 0;
    requests.skipped[request] |= may ? 1 << step : 0;
    return may;
  }

  /** Ends a busy instance's batch, whose requests go on to their next stages. */
  public void finish(Instance instance) {
    StageState stage = stages[instance.stage];
    for (int member = 0; member < instance.size; member++) {
      int request = instance.requests[member];
      if (requests.settled[request] != ArrivedRequests.DROPPED) {
        List<Lane> lanes = state.lanes.get(requests.application[request]);
        settle(request, lanes.get(stepAt(request, instance.stage)));
        if (!isInProgress(request)) {
          listener.finished(request);
        }
      }
    }
    stage.batchesEnded++;
    stage.lastBatch = instance.size;
    stage.lastBatchMicros = state.now - instance.start;
    instance.size = 0;
    stage.free.push(instance);
  }

  /** Takes a request out of every queue. A batch that is running it runs on. */
  public void remove(int request) {
    int application = requests.application[request];
    for (int left = requests.queued[request]; left != 0; left &= left - 1) {
      int step = Integer.numberOfTrailingZeros(left);
      stages[state.lanes.get(application).get(step).stage()]
          .queue()
          .remove(laneNumbers[application][step], request);
    }
    requests.settled[request] = ArrivedRequests.DROPPED;
  }

  /**
   * Turns the state to the first stage that has a queue and a free instance and is not waiting.
   * Returns false if there is none.
   */
  public boolean findDecision() {
    wakeTime = Long.MAX_VALUE;
    for (StageState stage : stages) {
      if (stage.queue().size() > 0 && !stage.free.isEmpty()) {
        if (stage.pausedUntil <= state.now) {
          state.current = stage;
          return true;
        }
        wakeTime = Math.min(wakeTime, stage.pausedUntil);
      }
    }
    return false;
  }

  /** After no decision was found: when a stage's wait ends, or else {@link Long#MAX_VALUE}. */
  public long wakeTime() {
    return wakeTime;
  }

  /** Carries out a {@link Dispatch} at the stage that was found. */
  public void apply(int action) {
    StageState stage = state.current;
    if (action >= 0 && !Dispatch.waits(action) && isLegal(stage, action)) {
      for (int drop = 0; drop < Dispatch.drops(action); drop++) {
        int request = stage.queue().request(0);
        remove(request);
        listener.dropped(request, stage.index());
      }
      run(stage, Dispatch.batch(action));
    } else if (state.mayWait()) {
      int wait = Dispatch.waits(action) ? action : Dispatch.await(state.moveOnMicros());
      stage.pausedUntil =
          Math.min(state.now + Math.max(1, Dispatch.micros(wait)), stage.queue().deadline(0));
      stage.wakesOnEntry = Dispatch.wakesOnEntry(wait);
    } else {
      run(stage, stage.largestBatch(0));
    }
  }

  /** Whether a request has neither finished nor been dropped. */
  public boolean isInProgress(int request) {
    int all = (1 << state.lanes.get(requests.application[request]).size()) - 1;
    return (requests.settled[request] & all) != all;
  }

  int stepAt(int request, int stage) {
    return stepAt[requests.application[request]][stage];
  }

  void enter(int request, Lane lane, long time) {
    StageState stage = stages[lane.stage()];
    int number = laneNumbers[lane.application()][lane.index];
    stage.queue().add(number, request, requests.arrival[request], time);
    requests.queued[request] |= 1 << lane.index;
    stage.pausedUntil = stage.wakesOnEntry ? 0 : stage.pausedUntil;
  }

  private boolean isLegal(StageState stage, int action) {
    int drops = Dispatch.drops(action);
    int batch = Dispatch.batch(action);
    return drops + batch > 0
        && (drops == 0 || state.spec().dropping())
        && batch <= stage.largestBatch(drops);
  }

  private void run(StageState stage, int batch) {
    if (batch == 0) {
      return;
    }
    StageQueue queue = stage.queue();
    Instance instance = stage.free.pop();
    for (int position = 0; position < batch; position++) {
      int request = queue.request(position);
      instance.requests[position] = request;
      requests.queued[request] &= ~(1 << queue.lane(position).index);
    }
    stage.lastStart = state.now;
    stage.lastEstimate = queue.estimate(0, batch);
    instance.size = batch;
    instance.start = state.now;
    instance.expectedFinish = state.now + stage.lastEstimate;
    queue.removeFirst(batch);
    listener.started(instance);
  }

  /** A branch that is not taken is settled at once, so a join waits only for those that are. */
  private void settle(int request, Lane lane) {
    int ready = 0;
    requests.settled[request] |= 1 << lane.index;
    for (Lane next : lane.next) {
      ready |= (next.step.after() & ~requests.settled[request]) == 0 ? 1 << next.index : 0;
    }
    // Passing one branch by may reach another, so those that are ready are fixed first.
    for (; ready != 0; ready &= ready - 1) {
      Lane next = state.lanes.get(lane.application()).get(Integer.numberOfTrailingZeros(ready));
      int taken = ~requests.skipped[request];
      if ((taken >> next.index & 1) != 0 && next.step.isOpenAfter(taken)) {
        enter(request, next, state.now);
      } else {
        requests.skipped[request] |= 1 << next.index;
        settle(request, next);
      }
    }
  }
}
