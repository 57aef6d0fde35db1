package slotwise.env.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

class MultiMachineObserverTest {
  private static final List<Machine> EIGHT =
      IntStream.range(0, 8)
          .mapToObj(m -> new Machine(List.of(10 + m, 20 - m), m < 2 ? 2 : m < 6 ? 1 : 0.5))
          .toList();

  private static ClusterSpec cluster(int copies) {
    List<Machine> machines =
        Collections.nCopies(copies, EIGHT).stream().flatMap(List::stream).toList();
    return new ClusterSpec(List.of("cpu", "memory"), machines, 32 * copies, 60, 64, 20);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 8})
  void everyOfferIsLegalAndTheirNumberIsBounded(int copies) {
    ClusterSpec cluster = cluster(copies);
    var random = new SplittableRandom(copies);
    var simulator = new ClusterSimulator(cluster, Objective.SLOWDOWN);
    simulator.reset(Paper.JOBS.generate("busy", 2, 12.0 * copies, 15, random));
    ScorerLayout layout = ScorerLayout.of(cluster(1), Reservations.WHEN_SLOTS_FULL);
    Observer<ClusterState> observer = layout.newObserver();
    var rows = new Observations();
    ClusterState state = simulator.state();
    while (!simulator.done()) {
      rows.clear();
      if (!observer.observe(state, rows)) {
        assertThat(IntStream.range(0, state.slots()).anyMatch(state::fitsSomewhere)).isFalse();
        simulator.step(Environment.MOVE_ON);
        continue;
      }
      assertThat(rows.rows()).isEqualTo(rows.scores()).isBetween(1, 46);
      int action = rows.actions()[random.nextInt(rows.scores())];
      if (action != Environment.MOVE_ON) {
        assertThat(state.earliestStart(state.slotOf(action), state.machineOf(action)))
            .isNotEqualTo(Timeline.NEVER);
      }
      assertThat(
              IntStream.range(0, rows.rows() * layout.inputs())
                  .allMatch(i -> Math.abs(rows.features()[i]) < 5))
          .isTrue();
      simulator.step(action);
    }
  }

  @Test
  void onlyALayoutForSeveralMachinesSuitsThem() {
    assertThat(ScorerLayout.of(cluster(1), Reservations.NEVER).whyUnsuited(cluster(8))).isEmpty();
    assertThat(ScorerLayout.of(ClusterSpec.paper(), Reservations.NEVER).whyUnsuited(cluster(1)))
        .contains("it knows a single machine, and this cluster has 8");
  }

  @Test
  void runTimesRoundUpOnlyWhenTheyMust() {
    assertThat(new Machine(List.of(1), 0.7).runTicks(21)).isEqualTo(30);
    assertThat(new Machine(List.of(1), 2).runTicks(3)).isEqualTo(2);
  }
}
