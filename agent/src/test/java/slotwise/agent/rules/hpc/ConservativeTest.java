package slotwise.agent.rules.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.env.Environment;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.node.NodeLayout;
import slotwise.env.node.Placement;
import slotwise.env.workload.Jobset;

class ConservativeTest {
  private static final HpcCluster POOL = new HpcCluster(List.of("cpu", "gpu"), List.of(8, 4));

  /** Returns how often a promise moved forward. None may move back. */
  private static int playKeepingPromises(LogSimulator simulator, Jobset jobs) {
    var rule = new Conservative();
    var random = new SplittableRandom(0);
    long[] promised = new long[jobs.size()];
    Arrays.fill(promised, Timeline.NEVER);
    int movedForward = 0;
    simulator.reset(jobs);
    while (!simulator.done()) {
      int action = rule.choose(simulator.state(), random);
      if (action == Environment.MOVE_ON) {
        assertThat(rule.promises(simulator.state())).hasSize(simulator.state().filledSlots());
      } else {
        int job = simulator.state().rank(action);
        assertThat(simulator.now()).isLessThanOrEqualTo(promised[job]);
      }
      for (Booking booking : rule.promises(simulator.state())) {
        assertThat(booking.start).isLessThanOrEqualTo(promised[booking.job]);
        movedForward +=
            promised[booking.job] != Timeline.NEVER && booking.start < promised[booking.job]
                ? 1
                : 0;
        promised[booking.job] = booking.start;
      }
      simulator.step(action);
    }

    return movedForward;
  }

  @Test
  void anEarlyFinishDoesNotLetAnOlderJobTakeAYoungerOnesPlace() {
    var jobs = new Jobset.Builder("0", 2);
    jobs.add(0, 100, 4, 0);
    jobs.add(0, 300, 4, 0);
    jobs.add(1, 1_000, 8, 0);
    jobs.add(2, 500, 4, 0); // Promised second 300.
    var simulator = new LogSimulator(POOL, Objective.BOUNDED_SLOWDOWN);

    playKeepingPromises(simulator, jobs.build().withEstimates(new int[] {1_000, 300, 1_000, 500}));

    assertThat(simulator.schedule().start(3)).isEqualTo(100);
    assertThat(simulator.schedule().start(2)).isEqualTo(600);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aReservationNeverMovesLater(boolean onNodes) {
    var random = new SplittableRandom(1);
    var nodes =
        new NodeLayout(
            Collections.nCopies(3, new NodeLayout.Node(List.of(8, 4), 1, List.of())),
            0,
            Placement.BEST_FIT,
            true);
    var simulator =
        new LogSimulator(
            onNodes ? new HpcCluster(POOL.resources(), nodes) : POOL, Objective.BOUNDED_SLOWDOWN);
    for (int trial = 0; trial < 30; trial++) {
      var jobs = new Jobset.Builder("0", 2);
      int[] estimates = new int[60];
      for (int job = 0; job < estimates.length; job++) {
        estimates[job] = 10 * random.nextInt(1, 12);
        int runTime = random.nextBoolean() ? estimates[job] : 1 + random.nextInt(estimates[job]);
        jobs.add(5L * job, runTime, random.nextInt(1, 9), random.nextInt(4));
      }

      assertThat(playKeepingPromises(simulator, jobs.build().withEstimates(estimates)))
          .isPositive();
    }
  }
}
