package slotwise.experiment.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.experiment.chart.Histogram;
import slotwise.experiment.chart.LineChart.Point;
import slotwise.experiment.chart.Means;
import slotwise.experiment.chart.Stretch;
import slotwise.experiment.result.Estimate;

/** What a report needs of one policy's schedules, in memory that does not grow with them. */
final class RequestTally {
  private static final int ARRIVAL_CLASSES = 40;

  private record Outcome(long end, boolean missed) {}

  private final PipelineSpec spec;
  private final long classMicros;
  private final Histogram latencyMs = new Histogram();
  private final Histogram percentOfSla = new Histogram();
  private final Means missesByArrival = new Means(ARRIVAL_CLASSES);
  private final Means missesByApplication;
  private final Means batchSizes;
  private final long[] drops;
  private long requests;

  /** By episode and request, as far as a replayed stretch can reach. */
  private final List<List<Outcome>> outcomes = new ArrayList<>();

  RequestTally(List<BatchSchedule> schedules) {
    spec = schedules.get(0).spec();
    classMicros =
        schedules.stream()
                    .map(BatchSchedule::requests)
                    .mapToLong(all -> all.arrival(all.size() - 1))
                    .max()
                    .orElseThrow()
                / ARRIVAL_CLASSES
            + 1;
    missesByApplication = new Means(spec.applications().size());
    batchSizes = new Means(spec.stages().size());
    drops = new long[spec.stages().size()];
    for (BatchSchedule schedule : schedules) {
      int size = schedule.requests().size();
      outcomes.add(
          IntStream.range(0, (int) Math.min(size, Stretch.REACH - requests))
              .mapToObj(request -> new Outcome(schedule.end(request), schedule.missed(request)))
              .toList());
      IntStream.range(0, size).forEach(request -> count(schedule, request));
      schedule.batches().forEach(batch -> batchSizes.add(batch.stage(), batch.to() - batch.from()));
    }
  }

  private void count(BatchSchedule schedule, int request) {
    long arrival = schedule.requests().arrival(request);
    double latency =
        schedule.wasDropped(request)
            ? Double.POSITIVE_INFINITY
            : (double) (schedule.end(request) - arrival);
    latencyMs.add(latency / 1_000);
    percentOfSla.add(100 * latency / (double) (schedule.deadline(request) - arrival));
    double percentMissed = schedule.missed(request) ? 100 : 0;
    missesByArrival.add((int) (arrival / classMicros), percentMissed);
    missesByApplication.add(schedule.requests().application(request), percentMissed);
    if (schedule.wasDropped(request)) {
      drops[schedule.droppedAt(request)]++;
    }
    requests++;
  }

  /** The stages that the policy ran on. */
  PipelineSpec spec() {
    return spec;
  }

  Histogram latencyMs() {
    return latencyMs;
  }

  Histogram percentOfSla() {
    return percentOfSla;
  }

  List<Point> missesByArrival() {
    return missesByArrival.points(at -> (at + 0.5) * (double) classMicros / 1e6);
  }

  List<Estimate> missesByApplication() {
    return missesByApplication.values();
  }

  List<Estimate> batchSizeByStage() {
    return batchSizes.values();
  }

  List<Estimate> dropsByStage() {
    return Arrays.stream(drops)
        .mapToObj(count -> Estimate.of(100.0 * (double) count / (double) requests))
        .toList();
  }

  double misses(Stretch stretch) {
    return (double)
        stretch
            .indices()
            .filter(request -> outcomes.get(stretch.episode()).get(request).missed())
            .count();
  }

  /** Whether the requests that have ended in a second run of the episode ended as evaluated. */
  boolean agreesWith(int episode, BatchSchedule rerun) {
    List<Outcome> evaluated = outcomes.get(episode);
    return IntStream.range(0, evaluated.size())
        .filter(rerun::hasEnded)
        .allMatch(
            request ->
                evaluated
                    .get(request)
                    .equals(new Outcome(rerun.end(request), rerun.missed(request))));
  }
}
