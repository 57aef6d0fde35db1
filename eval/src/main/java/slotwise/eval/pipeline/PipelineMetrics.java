package slotwise.eval.pipeline;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.Requests;
import slotwise.eval.stats.Statistics;

/**
 * Figures pooled over every request of every episode.
 *
 * @param missRate the share that was late or dropped
 * @param goodput requests served in time for each second of arrivals
 * @param p50LatencyMs of the requests that were served, late or not, unless none was
 * @param utilisation the share of the instances' time that they were busy
 * @param highestLoad the most requests a second with at most 1% misses, unless that is too far from
 *     the test's load to find
 */
public record PipelineMetrics(
    int requests,
    double missRate,
    double dropRate,
    double goodput,
    OptionalDouble p50LatencyMs,
    OptionalDouble p99LatencyMs,
    double utilisation,
    int instances,
    OptionalDouble highestLoad,
    List<Misses> byApplication) {
  /** One application's. */
  public record Misses(String application, int requests, int misses) {}

  static PipelineMetrics of(List<BatchSchedule> schedules, OptionalDouble highestLoad) {
    PipelineSpec spec = schedules.get(0).spec();
    int[] requests = new int[spec.applications().size()];
    int[] misses = new int[requests.length];
    double[] latencies =
        new double[schedules.stream().mapToInt(one -> one.requests().size()).sum()];
    int served = 0;
    double arriving = 0;
    double busy = 0;
    double elapsed = 0;
    for (BatchSchedule schedule : schedules) {
      Requests episode = schedule.requests();
      long end = 1;
      for (int request = 0; request < episode.size(); request++) {
        requests[episode.application(request)]++;
        misses[episode.application(request)] += schedule.missed(request) ? 1 : 0;
        end = Math.max(end, schedule.end(request));
        if (!schedule.wasDropped(request)) {
          latencies[served++] = (double) (schedule.end(request) - episode.arrival(request)) / 1000;
        }
      }
      for (BatchSchedule.Batch batch : schedule.batches()) {
        busy += (double) (batch.finish() - batch.start());
        end = Math.max(end, batch.finish());
      }
      arriving += (double) Math.max(1, episode.spanMicros());
      elapsed += (double) end;
    }
    int all = latencies.length;
    int missed = IntStream.of(misses).sum();
    double[] sorted = Arrays.copyOf(latencies, served);
    Arrays.sort(sorted);
    return new PipelineMetrics(
        all,
        missed / (double) all,
        (all - served) / (double) all,
        (all - missed) * 1e6 / arriving,
        percentile(sorted, 50),
        percentile(sorted, 99),
        busy / elapsed / spec.instances(),
        spec.instances(),
        highestLoad,
        IntStream.range(0, requests.length)
            .mapToObj(a -> new Misses(spec.applications().get(a).name(), requests[a], misses[a]))
            .toList());
  }

  private static OptionalDouble percentile(double[] sorted, int percent) {
    return sorted.length == 0
        ? OptionalDouble.empty()
        : OptionalDouble.of(Statistics.percentile(sorted, percent));
  }
}
