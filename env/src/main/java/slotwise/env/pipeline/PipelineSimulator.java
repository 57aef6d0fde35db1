package slotwise.env.pipeline;

import java.util.PriorityQueue;
import slotwise.env.Simulator;

/**
 * Requests passing through shared stages, event by event. At one instant batches end, then requests
 * arrive, then each stage with a free instance and a queue asks the policy for a {@link Dispatch}.
 */
public final class PipelineSimulator implements Simulator<PipelineState, Requests, BatchSchedule> {
  private final PipelineSpec spec;
  private final PipelineEvents events;
  private final PipelineState state;
  private final double noiseDeviation;
  private final boolean keepsBatches;
  private final PriorityQueue<Instance> running =
      new PriorityQueue<>((one, other) -> Long.compare(one.finish, other.finish));

  private Requests requests = Requests.NONE;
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
    events = new PipelineEvents(spec, new Outcomes());
    state = events.state();
    noiseDeviation = Math.sqrt(StrictMath.log1p(spec.noise() * spec.noise()));
    schedule = new BatchSchedule(spec, requests);
    misses = new MissCounter(schedule);
  }

  @Override
  public void reset(Requests workload) {
    requests = workload;
    events.reset();
    running.clear();
    schedule = new BatchSchedule(spec, requests);
    misses = new MissCounter(schedule);
    steps = 0;
    done = false;
    advanceToDecision();
  }

  @Override
  public double step(int action) {
    steps++;
    events.apply(action);
    advanceToDecision();
    return -misses.newMissesBefore(done ? Long.MAX_VALUE : state.now);
  }

  private void advanceToDecision() {
    while (!events.findDecision()) {
      long next = Math.min(events.wakeTime(), nextArrival());
      next = running.isEmpty() ? next : Math.min(next, running.element().finish);
      if (next == Long.MAX_VALUE) {
        done = true;
        return;
      }
      events.advanceTo(next);
      while (!running.isEmpty() && running.element().finish == next) {
        events.finish(running.remove());
      }
      while (nextArrival() == next) {
        int request = state.requests.size;
        events.arrive(requests.application(request), ~requests.steps(request));
      }
    }
  }

  private long nextArrival() {
    int arrived = state.requests.size;
    return arrived == requests.size() ? Long.MAX_VALUE : requests.arrival(arrived);
  }

  private long trueTime(Instance batch) {
    double factor = spec.trueTimeFactor();
    if (noiseDeviation > 0) {
      int head = batch.requests[0];
      double normal = requests.noise(head, events.stepAt(head, batch.stage)).nextGaussian();
      factor *= StrictMath.exp(noiseDeviation * (normal - noiseDeviation / 2));
    }
    return Math.max(1, Math.round((double) (batch.expectedFinish - batch.start) * factor));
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

  private final class Outcomes implements PipelineEvents.Listener {
    @Override
    public void started(Instance batch) {
      batch.finish = batch.start + trueTime(batch);
      running.add(batch);
      if (keepsBatches) {
        schedule.add(batch);
      }
    }

    @Override
    public void dropped(int request, int stage) {
      schedule.drop(request, stage, state.now);
    }

    @Override
    public void finished(int request) {
      schedule.end(request, state.now);
    }
  }
}
