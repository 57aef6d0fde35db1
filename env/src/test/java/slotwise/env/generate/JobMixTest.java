package slotwise.env.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Machine;
import slotwise.env.workload.Jobset;

class JobMixTest {
  private static final Range ONE_TO_THREE = new Range(1, 3);
  private static final Demands PAPER = new Demands(new Range(5, 10), new Range(1, 2), Map.of());

  private static JobMix mix(Durations longJobs, Demands demands, ArrivalPattern arrivals) {
    return new JobMix(0.8, ONE_TO_THREE, longJobs, demands, Tenants.ONE, arrivals);
  }

  /** The arrivals in each stretch of so many ticks, at a mean of 2 a tick. */
  private static int[] counts(ArrivalPattern arrivals, int stretch, int stretches) {
    Jobset jobs =
        mix(ONE_TO_THREE, PAPER, arrivals)
            .generate("", 2, 2, stretch * stretches + 1, new SplittableRandom(1));
    int[] counts = new int[stretches];
    IntStream.range(0, jobs.size())
        .forEach(job -> counts[(int) (jobs.arrival(job) - 1) / stretch]++);
    return counts;
  }

  @Test
  void paretoDurationsHaveTheirTail() {
    var tail = new Pareto(10, 1_000_000, 1.5);
    var random = new SplittableRandom(1);
    int[] drawn = IntStream.range(0, 100_000).map(i -> tail.draw(random)).toArray();

    assertThat(IntStream.of(drawn).min()).hasValue(10);
    // Four times the least duration is reached by 4 to the power of -1.5, which is an eighth.
    assertThat(IntStream.of(drawn).filter(ticks -> ticks >= 40).count())
        .isCloseTo(12_500L, withinPercentage(3));
    assertThat(tail.meanTicks(1)).isCloseTo(29.4, within(0.1));
  }

  @Test
  void burstsKeepTheMeanRateAndTakeTheirShareOfTime() {
    int[] counts = counts(new ArrivalPattern(11, 0.1, 100, 0, 1), 5, 40_000);

    assertThat(IntStream.of(counts).average().orElseThrow()).isCloseTo(10, withinPercentage(8));
    // A tick brings 1 job between bursts, and 11 in one.
    assertThat(IntStream.of(counts).filter(count -> count > 30).count())
        .isCloseTo(4_000L, withinPercentage(15));
  }

  @Test
  void aDaySwingsAboutTheMeanAndRepeats() {
    int[] byHour = counts(new ArrivalPattern(1, 0, 1, 0.5, 24_000), 1_000, 48);

    assertThat(IntStream.of(byHour).max().orElseThrow()).isCloseTo(3_000, withinPercentage(3));
    assertThat(IntStream.of(byHour).min().orElseThrow()).isCloseTo(1_000, withinPercentage(3));
    IntStream.range(0, 24)
        .forEach(hour -> assertThat(byHour[hour]).isCloseTo(byHour[hour + 24], within(150)));
  }

  @Test
  void theLoadCountsATailAndAResourceWithARangeOfItsOwn() {
    var demands = new Demands(new Range(5, 10), new Range(1, 2), Map.of(1, new Range(0, 2)));
    JobMix mix = mix(new Pareto(10, 200, 1.5), demands, ArrivalPattern.EVEN);
    var cluster =
        new ClusterSpec(
            List.of("cpu", "gpu", "memory"),
            List.of(new Machine(List.of(10, 2, 10), 1)),
            10,
            0,
            201,
            20);

    Jobset jobs = mix.generate("", 3, 1, 200_001, new SplittableRandom(1));

    double gpuWork =
        IntStream.range(0, jobs.size())
            .mapToDouble(job -> jobs.duration(job) * jobs.demand(job, 1))
            .sum();
    assertThat(gpuWork / 2 / jobs.size())
        .isCloseTo(mix.loadPerArrival(cluster), withinPercentage(2));
    assertThat(IntStream.range(0, jobs.size()))
        .allMatch(
            job ->
                jobs.demand(job, 1) <= 2
                    && (jobs.demand(job, 0) >= 5) != (jobs.demand(job, 2) >= 5));
  }
}
