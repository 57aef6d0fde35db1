package slotwise.eval.pipeline;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.BatchSchedule.Batch;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.Stage;

/** Checks a pipeline's schedule from the spec alone, with none of the simulator's logic. */
public final class BatchCheck {
  private final BatchSchedule schedule;
  private final PipelineSpec spec;
  private final Requests requests;

  /** By request: steps, as bits. */
  private final int[] started;

  private final int[] finished;
  private final long[] lastFinish;
  private final int[][] stepAt;
  private final int[][] ancestors;

  private BatchCheck(BatchSchedule schedule) {
    this.schedule = schedule;
    spec = schedule.spec();
    requests = schedule.requests();
    started = new int[requests.size()];
    finished = new int[requests.size()];
    lastFinish = new long[requests.size()];
    stepAt = new int[spec.applications().size()][spec.stages().size()];
    ancestors = new int[stepAt.length][Application.MAX_STEPS];
    for (int application = 0; application < stepAt.length; application++) {
      List<Application.Step> steps = spec.applications().get(application).steps();
      Arrays.fill(stepAt[application], Application.MAX_STEPS); // A step that no request takes.
      for (int step = 0; step < steps.size(); step++) {
        stepAt[application][steps.get(step).stage()] = step;
        for (int earlier = 0; earlier < step; earlier++) {
          if (steps.get(step).follows(earlier)) {
            ancestors[application][step] |= ancestors[application][earlier] | (1 << earlier);
          }
        }
      }
    }
  }

  public static Optional<String> firstFault(BatchSchedule schedule) {
    var check = new BatchCheck(schedule);
    return check.faultInBatches().or(check::faultInEnds);
  }

  private Optional<String> faultInBatches() {
    long[][] freeAt =
        spec.stages().stream().map(stage -> new long[stage.instances()]).toArray(long[][]::new);
    var running = new PriorityQueue<Batch>(Comparator.comparingLong(Batch::finish));
    for (Batch batch : schedule.batches()) {
      while (!running.isEmpty() && running.element().finish() <= batch.start()) {
        markFinished(running.remove());
      }
      Stage stage = spec.stages().get(batch.stage());
      if (batch.start() < freeAt[batch.stage()][batch.instance()]) {
        return Optional.of(
            "an instance of " + stage.name() + " runs two batches at " + batch.start());
      }
      if (batch.to() - batch.from() > stage.maxBatch()) {
        return Optional.of("a batch is too large for " + stage.name());
      }
      for (int place = batch.from(); place < batch.to(); place++) {
        if (!start(schedule.member(place), batch)) {
          return Optional.of(
              "request " + schedule.member(place) + " is out of turn at " + stage.name());
        }
      }
      freeAt[batch.stage()][batch.instance()] = batch.finish();
      running.add(batch);
    }
    return Optional.empty();
  }

  private void markFinished(Batch batch) {
    for (int place = batch.from(); place < batch.to(); place++) {
      int request = schedule.member(place);
      finished[request] |= 1 << stepAt[requests.application(request)][batch.stage()];
    }
  }

  /** Returns false if the request had no business in that batch. */
  private boolean start(int request, Batch batch) {
    int application = requests.application(request);
    int step = stepAt[application][batch.stage()];
    int unfinished = requests.steps(request) & ~finished[request];
    boolean inTurn =
        ((requests.steps(request) & ~started[request]) >> step & 1) != 0
            && (ancestors[application][step] & unfinished) == 0
            && batch.start() >= requests.arrival(request)
            && batch.start() <= schedule.end(request);
    started[request] |= 1 << step;
    lastFinish[request] = Math.max(lastFinish[request], batch.finish());
    return inTurn;
  }

  private Optional<String> faultInEnds() {
    for (int request = 0; request < requests.size(); request++) {
      boolean sound =
          schedule.wasDropped(request)
              ? spec.dropping()
              : started[request] == requests.steps(request)
                  && schedule.end(request) == lastFinish[request];
      if (!sound) {
        return Optional.of("request " + request + " did not end as it should");
      }
    }
    return Optional.empty();
  }
}
