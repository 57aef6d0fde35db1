package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import slotwise.agent.rules.market.game.Scheme;
import slotwise.agent.rules.market.game.Split;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;

class QueueingTest {
  private static final int TICKS_PER_UNIT = 100;

  /** Poisson arrivals, split at random, with exponential sizes, served one at a time in order. */
  @ParameterizedTest
  @EnumSource(Scheme.class)
  void simulatedResponseTimesAgreeWithTheFormula(Scheme scheme) {
    Split split = scheme.split(new double[] {5, 2}, 4);
    List<Machine> machines =
        IntStream.range(0, 2).mapToObj(m -> new Machine(List.of(1), split.rate(m))).toList();
    var cluster = new ClusterSpec(List.of("server"), machines, 1, 0, 100_000, 0);
    var random = new SplittableRandom(1);
    var jobs = new Jobset.Builder("poisson", 1);
    double time = 0;
    for (int job = 0; job < 150_000; job++) {
      time += random.nextExponential() * TICKS_PER_UNIT / split.totalLoad();
      // Less two ticks, which offsets the rounding up of run times.
      jobs.add(
          (long) time,
          Math.max(1, (int) Math.round(random.nextExponential() * TICKS_PER_UNIT) - 2),
          1);
    }
    var simulator = new ClusterSimulator(cluster, Objective.COMPLETION_TIME);
    Episodes.play(
        simulator,
        jobs.build(),
        (state, draws) ->
            state.isFilled(0)
                ? state.action(0, draws.nextDouble() * split.totalLoad() < split.load(0) ? 0 : 1)
                : Environment.MOVE_ON,
        random);
    Schedule schedule = simulator.schedule();
    for (int m = 0; m < 2; m++) {
      int machine = m;
      double mean =
          IntStream.range(0, jobs.size())
              .filter(job -> schedule.machine(job) == machine)
              .mapToLong(schedule::completionTime)
              .average()
              .orElseThrow();
      assertThat(mean / TICKS_PER_UNIT).isCloseTo(split.responseTime(m), withinPercentage(6));
    }
  }
}
