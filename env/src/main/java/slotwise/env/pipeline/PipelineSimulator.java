package slotwise.env.pipeline;

import java.util.List;
import java.util.PriorityQueue;
import slotwise.env.Simulator;

/**
 * Requests passing through shared stages, event by event. At one instant batches end, then requests
 * arrive, then each stage with a free instance and a queue asks the policy for a {@link Dispatch}.
 */
public final class PipelineSimulator implements Simulator<PipelineState, Requests, BatchSchedule> {
  private final PipelineSpec spec;
  private final PipelineState state;
  private final StageState[] stages;
  private final double noiseDeviation;
  private final boolean keepsBatches;

  /** By application and step: the lane's number at its stage. */
  private final int[][] laneNumbers;

  /** By application and stage: the step, where there is one. */
  private final int[][] stepAt;

  private final PriorityQueue<Instance> running =
      new PriorityQueue<>((one, other) -> Long.compare(one.finish, other.finish));

  /** By request: the steps that have run, or that it has passed by. */
  private int[] settled = new int[0];

  /** By request: the steps at which it waits. */
  private int[] queued = new int[0];

  private BatchSchedule schedule;
  private MissCounter misses;
  private boolean done = true;
  private long steps;

  /** A simulator whose schedules list their batches. */
  public PipelineSimulator(PipelineSpec spec) {
    this(spec, true);
  }

  /** A quicker one, for when only the return matters. */
  public static PipelineSimulator forReturns(PipelineSpec spec) {
    return new PipelineSimulator(spec, false);
  }

  private PipelineSimulator(PipelineSpec spec, boolean keepsBatches) {
    this.spec = spec;
    this.keepsBatches = keepsBatches;
    state = new PipelineState(spec);
    stages = state.stages().toArray(StageState[]::new);
    noiseDeviation = Math.sqrt(StrictMath.log1p(spec.noise() * spec.noise()));
    laneNumbers = new int[state.lanes.size()][Application.MAX_STEPS];
    stepAt = new int[state.lanes.size()][stages.length];
    for (StageState stage : stages) {
      for (int number = 0; number < stage.lanes().size(); number++) {
        Lane lane = stage.lanes().get(number);
        laneNumbers[lane.application()][lane.index] = number;
        stepAt[lane.application()][lane.stage()] = lane.index;
      }
    }
    schedule = new BatchSchedule(spec, Requests.NONE);
    misses = new MissCounter(schedule);
  }

  @Override
  public void reset(Requests requests) {
    state.requests = requests;
    state.arrived = 0;
    state.now = 0;
    state.stages().forEach(StageState::clear);
    running.clear();
    settled = new int[requests.size()];
    queued = new int[requests.size()];
    schedule = new BatchSchedule(spec, requests);
    misses = new MissCounter(schedule);
    steps = 0;
    done = false;
    advanceToDecision();
  }

  @Override
  public double step(int action) {
    steps++;
    StageState stage = state.current;
    if (action >= 0 && !Dispatch.waits(action) && isLegal(stage, action)) {
      drop(stage, Dispatch.drops(action));
      run(stage, Dispatch.batch(action));
    } else if (state.mayWait()) {
      int wait = Dispatch.waits(action) ? action : Dispatch.await(state.moveOnMicros());
      stage.pausedUntil =
          Math.min(state.now + Math.max(1, Dispatch.micros(wait)), stage.queue().deadline(0));
      stage.wakesOnEntry = Dispatch.wakesOnEntry(wait);
    } else {
      run(stage, stage.largestBatch(0));
    }
    advanceToDecision();
    return -misses.newMissesBefore(done ? Long.MAX_VALUE : state.now);
  }

  private boolean isLegal(StageState stage, int action) {
    int drops = Dispatch.drops(action);
    int batch = Dispatch.batch(action);
    return drops + batch > 0
        && (drops == 0 || spec.dropping())
        && batch <= stage.largestBatch(drops);
  }

  /** A dropped request leaves every queue. A batch that is running it runs on. */
  private void drop(StageState stage, int count) {
    for (int i = 0; i < count; i++) {
      int request = stage.queue().request(0);
      int application = state.requests.application(request);
      for (int left = queued[request]; left != 0; left &= left - 1) {
        int step = Integer.numberOfTrailingZeros(left);
        stages[state.lanes.get(application).get(step).stage()]
            .queue()
            .remove(laneNumbers[application][step], request);
      }
      schedule.drop(request, stage.index(), state.now);
    }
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
      queued[request] &= ~(1 << queue.lane(position).index);
    }
    long estimate = queue.estimate(0, batch);
    instance.size = batch;
    instance.start = state.now;
    instance.expectedFinish = state.now + estimate;
    instance.finish = state.now + trueTime(estimate, queue);
    stage.lastStart = state.now;
    stage.lastEstimate = estimate;
    queue.removeFirst(batch);
    running.add(instance);
    if (keepsBatches) {
      schedule.add(instance);
    }
  }

  private long trueTime(long estimate, StageQueue queue) {
    double factor = spec.trueTimeFactor();
    if (noiseDeviation > 0) {
      double normal = state.requests.noise(queue.request(0), queue.lane(0).index).nextGaussian();
      factor *= StrictMath.exp(noiseDeviation * (normal - noiseDeviation / 2));
    }
    return Math.max(1, Math.round((double) estimate * factor));
  }

  private void advanceToDecision() {
    Requests requests = state.requests;
    while (true) {
      long next = Long.MAX_VALUE;
      for (StageState stage : stages) {
        if (stage.queue().size() > 0 && !stage.free.isEmpty()) {
          if (stage.pausedUntil <= state.now) {
            state.current = stage;
            return;
          }
          next = Math.min(next, stage.pausedUntil);
        }
      }
      next = running.isEmpty() ? next : Math.min(next, running.element().finish);
      next =
          state.arrived == requests.size() ? next : Math.min(next, requests.arrival(state.arrived));
      if (next == Long.MAX_VALUE) {
        done = true;
        return;
      }
      state.now = next;
      while (!running.isEmpty() && running.element().finish == next) {
        finish(running.remove());
      }
      while (state.arrived < requests.size() && requests.arrival(state.arrived) == next) {
        arrive(state.arrived++);
      }
    }
  }

  private void arrive(int request) {
    for (Lane lane : state.lanes.get(state.requests.application(request))) {
      if (lane.step.after() == 0) {
        enter(request, lane);
      }
    }
  }

  private void finish(Instance instance) {
    StageState stage = stages[instance.stage];
    for (int member = 0; member < instance.size; member++) {
      int request = instance.requests[member];
      if (!schedule.wasDropped(request)) {
        int application = state.requests.application(request);
        List<Lane> lanes = state.lanes.get(application);
        settle(request, lanes.get(stepAt[application][instance.stage]));
        if (settled[request] == (1 << lanes.size()) - 1) {
          schedule.end(request, state.now);
        }
      }
    }
    stage.batchesEnded++;
    stage.lastBatch = instance.size;
    stage.lastBatchMicros = instance.finish - instance.start;
    instance.size = 0;
    stage.free.push(instance);
  }

  /** A branch that is not taken is settled at once, so a join waits only for those that are. */
  private void settle(int request, Lane lane) {
    int ready = 0;
    settled[request] |= 1 << lane.index;
    for (Lane next : lane.next) {
      ready |= (next.step.after() & ~settled[request]) == 0 ? 1 << next.index : 0;
    }
    // Passing one branch by may reach another, so those that are ready are fixed first.
    for (; ready != 0; ready &= ready - 1) {
      Lane next = state.lanes.get(lane.application()).get(Integer.numberOfTrailingZeros(ready));
      if ((state.requests.steps(request) >> next.index & 1) != 0) {
        enter(request, next);
      } else {
        settle(request, next);
      }
    }
  }

  private void enter(int request, Lane lane) {
    StageState stage = stages[lane.stage()];
    int number = laneNumbers[lane.application()][lane.index];
    stage.queue().add(number, request, state.requests.arrival(request), state.now);
    queued[request] |= 1 << lane.index;
    stage.pausedUntil = stage.wakesOnEntry ? 0 : stage.pausedUntil;
  }

  /** The episode so far. */
  @Override
  public BatchSchedule schedule() {
    return schedule;
  }

  @Override
  public PipelineState state() {
    return state;
  }

  @Override
  public boolean done() {
    return done;
  }

  @Override
  public long now() {
    return state.now;
  }

  @Override
  public int ticksPerMoment() {
    return (int) state.moveOnMicros();
  }

  @Override
  public long steps() {
    return steps;
  }
}
