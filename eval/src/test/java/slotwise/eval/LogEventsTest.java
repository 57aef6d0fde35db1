package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static slotwise.eval.LogFixtures.jobs;
import static slotwise.eval.LogFixtures.play;
import static slotwise.eval.LogFixtures.pool;
import static slotwise.eval.LogFixtures.randomRows;
import static slotwise.eval.LogFixtures.starts;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.Policy;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogState;
import slotwise.env.workload.JobLabels;

/** Drives a log's state by events alone, as another simulator or a live cluster would. */
class LogEventsTest {
  private static final HpcCluster CLUSTER = pool(12, 100, 6);
  private static final int[] HALF = {6, 50, 3};
  private static final int[] WHOLE = {12, 100, 6};

  /** A cluster outside Slotwise, whose jobs are rows as in {@link LogFixtures#jobs}. */
  private static final class Site {
    final LogState state = new LogState(CLUSTER);
    final int[][] rows;
    final long[] starts;
    final TreeSet<Integer> running =
        new TreeSet<>(Comparator.comparingLong(this::end).thenComparing(job -> job));
    int submitted;

    Site(int[][] rows) {
      this.rows = rows;
      starts = new long[rows.length];
    }

    /** Reports the next second in which anything happens, if there is one. */
    boolean reportNextEvents() {
      long now =
          Math.min(
              submitted < rows.length ? rows[submitted][0] : Long.MAX_VALUE,
              running.isEmpty() ? Long.MAX_VALUE : end(running.first()));
      if (now == Long.MAX_VALUE) {
        return false;
      }
      state.advanceTo(now);
      while (!running.isEmpty() && end(running.first()) == now) {
        int job = running.first();
        running.remove(job);
        state.finish(job);
      }
      while (submitted < rows.length && rows[submitted][0] == now) {
        int[] row = rows[submitted++];
        state.submit(row[2], Arrays.copyOfRange(row, 4, row.length), JobLabels.ofTenant(row[3]));
      }
      return true;
    }

    void startJobs(Policy<ClusterState> policy) {
      var random = new SplittableRandom(0);
      int action = policy.choose(state, random);
      while (state.places(action) || !state.mayMoveOn()) {
        int job = state.rank(state.slotOf(state.places(action) ? action : state.forcedAction()));
        state.start(job);
        starts[job] = state.now();
        running.add(job);
        action = policy.choose(state, random);
      }
    }

    long end(int job) {
      return starts[job] + rows[job][1];
    }
  }

  private static int[][] rows(long seed) {
    return randomRows(400, 1_200, CLUSTER, new SplittableRandom(seed));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "easy",
        "conservative",
        "saf-guard",
        "saf-guard-6h",
        "easy++",
        "forecast",
        "network",
        "forecasting"
      })
  void eventsFromOutsideGiveTheSimulatorsSchedule(String name) {
    Supplier<Policy<ClusterState>> policies = LogFixtures.policy(name, CLUSTER, 1);
    Policy<ClusterState> policy = policies.get();
    var site = new Site(rows(0));

    while (site.reportNextEvents()) {
      site.startJobs(policy);
    }

    assertThat(site.starts).isEqualTo(starts(play(policies, CLUSTER, jobs(site.rows))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"easy++", "forecast", "network", "forecasting"})
  void aPolicyThatJoinsLateHasLearnedFromEveryEarlierEvent(String name) {
    Supplier<Policy<ClusterState>> policies = LogFixtures.policy(name, CLUSTER, 1);
    Policy<ClusterState> early = policies.get();
    Policy<ClusterState> late = policies.get();
    var site = new Site(rows(1));

    while (site.reportNextEvents()) {
      site.startJobs(site.submitted < 200 ? early : late);
    }

    assertThat(site.starts).isEqualTo(starts(play(policies, CLUSTER, jobs(site.rows))));
  }

  @ParameterizedTest
  @ValueSource(strings = {"network", "forecasting"})
  void aNetworkKeepsThePastsOfTwoClustersApart(String name) {
    Supplier<Policy<ClusterState>> policies = LogFixtures.policy(name, CLUSTER, 1);
    Policy<ClusterState> policy = policies.get();
    List<Site> sites = List.of(new Site(rows(2)), new Site(rows(3)));

    for (int turn = 0; turn < 2 * sites.get(0).rows.length; turn++) {
      sites.stream().filter(Site::reportNextEvents).forEach(site -> site.startJobs(policy));
    }

    for (Site site : sites) {
      assertThat(site.starts).isEqualTo(starts(play(policies, CLUSTER, jobs(site.rows))));
    }
  }

  @Test
  void aFinishMakesRoomWithinTheSameSecond() {
    var state = new LogState(CLUSTER);
    int first = state.submit(60, HALF, JobLabels.NONE);
    state.start(first);
    state.submit(60, WHOLE, JobLabels.NONE);
    state.advanceTo(10);
    assertThat(state.fitsSomewhere(state.oldest())).isFalse();

    state.finish(first);

    assertThat(state.fitsSomewhere(state.oldest())).isTrue();
  }

  @Test
  void eventsThatCannotBeTrueAreRefused() {
    var state = new LogState(CLUSTER);
    int running = state.submit(60, HALF, JobLabels.NONE);
    int tooWide = state.submit(60, WHOLE, JobLabels.NONE);
    state.start(running);
    state.advanceTo(10);

    Stream.<Runnable>of(
            () -> state.advanceTo(9),
            () -> state.submit(-1, HALF, JobLabels.NONE),
            () -> state.submit(60, new int[] {1}, JobLabels.NONE),
            () -> state.submit(60, new int[] {13, 0, 0}, JobLabels.NONE),
            () -> state.start(running),
            () -> state.start(tooWide),
            () -> state.start(2),
            () -> state.finish(tooWide))
        .forEach(
            event ->
                assertThatIllegalArgumentException()
                    .isThrownBy(event::run)
                    .withMessageStartingWith("Bad event"));
  }
}
