package slotwise.env.packing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Paper;
import slotwise.env.cluster.Reservations;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.env.workload.Jobset;

class PackingLayoutTest {
  private static ClusterSpec cluster(int machines, int memoryUnit) {
    List<Machine> mixed =
        IntStream.range(0, machines)
            .mapToObj(
                m -> new Machine(List.of(10 + m % 3 * 3, (10 + m % 2 * 6) * memoryUnit), 1 + m % 2))
            .toList();
    return new ClusterSpec(List.of("cpu", "memory"), mixed, 4 * machines + 6, 60, 20, 20);
  }

  /** Plays overloaded jobs by random offered actions, and shows each observation to the check. */
  private static void play(
      int machines,
      int memoryUnit,
      int ticks,
      Reservations reservations,
      BiConsumer<ClusterState, Observations> check) {
    ClusterSpec cluster = cluster(machines, memoryUnit);
    var random = new SplittableRandom(1);
    Jobset drawn = Paper.JOBS.generate("", 2, 1.2 * machines, ticks, random);
    var jobs = new Jobset.Builder("", 2);
    for (int job = 0; job < drawn.size(); job++) {
      jobs.add(
          drawn.arrival(job),
          drawn.duration(job),
          drawn.demand(job, 0),
          memoryUnit * drawn.demand(job, 1));
    }
    var simulator = new ClusterSimulator(cluster, Objective.SLOWDOWN);
    Observer<ClusterState> observer = PackingLayout.of(cluster, 2, reservations).newObserver();
    simulator.reset(jobs.build());
    while (!simulator.done()) {
      var seen = new Observations();
      boolean hasChoice = observer.observe(simulator.state(), seen);
      check.accept(simulator.state(), seen);
      simulator.step(
          hasChoice ? seen.actions()[random.nextInt(seen.scores())] : Environment.MOVE_ON);
    }
  }

  private static IntStream placements(Observations seen) {
    return Arrays.stream(seen.actions(), 0, seen.scores())
        .filter(action -> action != Environment.MOVE_ON);
  }

  private static IntStream fitting(ClusterState state) {
    return IntStream.range(0, state.slots() * state.machines())
        .filter(action -> state.fitsNow(state.slotOf(action), state.machineOf(action)));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 20})
  void everyDistinctJobIsOfferedOnEveryMachineThatItFits(int machines) {
    play(
        machines,
        1,
        15,
        Reservations.NEVER,
        (state, seen) -> {
          IntPredicate isOldestOfItsKind =
              slot ->
                  IntStream.range(0, state.slots())
                      .noneMatch(
                          other ->
                              state.areAlike(slot, other) && state.rank(other) < state.rank(slot));
          assertThat(placements(seen).toArray())
              .containsExactlyInAnyOrder(
                  fitting(state)
                      .filter(action -> isOldestOfItsKind.test(state.slotOf(action)))
                      .toArray());
        });
  }

  @Test
  void aVeryLargeClusterIsSampledButNeverSeemsFullWhenItIsNot() {
    play(
        Placements.ORDINARY_MACHINES + 1,
        1,
        4,
        Reservations.NEVER,
        (state, seen) -> {
          assertThat(seen.scores()).isLessThanOrEqualTo(12 * 20 + 1);
          assertThat(placements(seen).allMatch(state::places)).isTrue();
          assertThat(seen.scores() > 0).isEqualTo(fitting(state).findAny().isPresent());
        });
  }

  @Test
  void featuresAreFiniteAndDoNotDependOnUnits() {
    List<float[]> inGib = new ArrayList<>();
    play(3, 1, 30, Reservations.ALWAYS, (state, seen) -> inGib.add(seen.features()));
    Iterator<float[]> expected = inGib.iterator();

    play(
        3,
        1024,
        30,
        Reservations.ALWAYS,
        (state, seen) -> {
          assertThat(seen.features()).isEqualTo(expected.next());
          assertThat(IntStream.range(0, seen.features().length))
              .allMatch(i -> Float.isFinite(seen.features()[i]));
          assertThat(placements(seen).allMatch(state::places)).isTrue();
        });
  }
}
