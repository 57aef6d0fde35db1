package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.hpc.EasyReservation;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.JobHistory;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.hpc.LogState;
import slotwise.env.node.Allocation;
import slotwise.env.node.NodeLayout;
import slotwise.env.node.Placement;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobPart;
import slotwise.env.workload.JobRequest;
import slotwise.env.workload.Jobset;
import slotwise.eval.jobs.ScheduleCheck;

/** Every rule and policy on nodes and partitions, checked by means that share no code with them. */
class NodeReplayTest {
  private static final List<String> RESOURCES = List.of("cpu", "memory", "gpu");

  /**
   * Partition 0 has the first eight nodes, and partition 1 the last six, of which four have GPUs.
   */
  private static HpcCluster mixed(Placement placement) {
    return new HpcCluster(
        RESOURCES,
        new NodeLayout(
            IntStream.range(0, 12)
                .mapToObj(
                    node ->
                        new NodeLayout.Node(
                            List.of(node % 3 == 0 ? 12 : 8, 100, node < 8 ? 0 : 4),
                            node / 5,
                            node < 6 ? List.of(0) : node < 8 ? List.of(0, 1) : List.of(1)))
                .toList(),
            2,
            placement,
            true));
  }

  private static JobPart randomPart(RandomGenerator random) {
    int partition = random.nextInt(-1, 2);
    return switch (random.nextInt(4)) {
      case 0 -> new JobPart(partition, random.nextInt(1, 40), false, 1, random.nextInt(9), 0);
      case 1 -> new JobPart(partition, random.nextInt(1, 7), true, random.nextInt(1, 9), 30, 0);
      case 2 -> new JobPart(1, random.nextInt(1, 3), true, 2, 10, random.nextInt(1, 5));
      default -> new JobPart(partition, 1, true, random.nextInt(1, 6), random.nextInt(90), 0);
    };
  }

  private static Jobset randomJobs(RandomGenerator random, boolean heterogeneous) {
    var jobs = new Jobset.Builder("0", RESOURCES.size());
    int[] estimates = new int[150];
    for (int job = 0; job < estimates.length; job++) {
      JobRequest request =
          heterogeneous && job % 10 == 0
              ? JobRequest.of(new JobPart(0, 9, false, 1, 5, 0), new JobPart(1, 3, true, 6, 20, 0))
              : JobRequest.of(randomPart(random));
      int runTime = 600 * random.nextInt(1, 20);
      estimates[job] = runTime + 600 * random.nextInt(heterogeneous ? -1 : 0, 8) + 1;
      jobs.add(
          1_200L * (job / 2),
          runTime,
          IntStream.range(0, RESOURCES.size())
              .map(
                  r ->
                      request.parts().stream()
                          .mapToInt(part -> part.pieces() * part.each()[r])
                          .sum())
              .toArray());
      jobs.label(job, JobLabels.ofTenant(job % 4).with(request));
    }
    return jobs.build().withEstimates(estimates);
  }

  /** A user's rule, which knows nothing of nodes and looks at the summed timeline late. */
  private static int widestFirst(ClusterState state, RandomGenerator random) {
    if (state.now() > 20_000) {
      assertThat(state.timeline(0).free(0, 0)).isGreaterThanOrEqualTo(state.freeNow(0, 0));
      assertThat(
              IntStream.range(0, state.placed(0).size())
                  .map(job -> state.placed(0).demand(job, 0))
                  .sum())
          .isEqualTo(state.capacity(0, 0) - state.freeNow(0, 0));
    }
    return IntStream.range(0, state.filledSlots())
        .mapToObj(state::filledSlot)
        .filter(slot -> state.fitsNow(slot, 0))
        .max(Comparator.comparingInt(slot -> state.demand(slot, 0)))
        .map(slot -> state.action(slot, 0))
        .orElse(Environment.MOVE_ON);
  }

  private static Supplier<Policy<ClusterState>> policy(String name, HpcCluster cluster) {
    return name.equals("own")
        ? () -> NodeReplayTest::widestFirst
        : LogFixtures.policy(name, cluster, 1);
  }

  /** Follows a replay job by job, with its own account of the nodes. */
  private static final class Audit {
    final NodeLayout layout;
    final Jobset jobs;
    final LogSimulator simulator;
    final Map<Integer, Allocation> started = new HashMap<>();

    Audit(HpcCluster cluster, Jobset jobs) {
      layout = cluster.nodes().orElseThrow();
      this.jobs = jobs;
      simulator = new LogSimulator(cluster, Objective.BOUNDED_SLOWDOWN);
      simulator.reset(jobs);
    }

    /** Returns the job that started, if one did. */
    int step(int action) {
      LogState state = simulator.state();
      int job = action == Environment.MOVE_ON ? LogState.NONE : state.rank(action);
      assertThat(job == LogState.NONE ? state.mayMoveOn() : state.places(action)).isTrue();
      simulator.step(action);
      if (job != LogState.NONE) {
        Allocation nodes = state.allocation(job);
        started.put(job, nodes);
        List<JobPart> parts = jobs.labels(job).request().parts();
        for (int i = 0; i < nodes.size(); i++) {
          List<Integer> homes = layout.nodes().get(nodes.node(i)).partitions();
          assertThat(parts)
              .anyMatch(part -> part.partition() < 0 || homes.contains(part.partition()));
        }
        assertThat(nodes.size()).isGreaterThanOrEqualTo(parts.get(0).leastNodes());
        assertThat(Stream.of(freeAt(0)).flatMapToInt(IntStream::of).min().orElseThrow())
            .isNotNegative();
      }
      return job;
    }

    int[][] freeAt(long time) {
      int[][] free =
          layout.nodes().stream()
              .map(node -> node.capacity().stream().mapToInt(Integer::intValue).toArray())
              .toArray(int[][]::new);
      JobHistory history = simulator.state().history();
      started.keySet().removeIf(job -> !history.isRunning(job));
      started.forEach(
          (job, nodes) -> {
            for (int at = 0; at < nodes.amounts().length && history.expectedEnd(job) > time; at++) {
              free[nodes.node(at / 3)][at % 3] -= nodes.amounts()[at];
            }
          });
      return free;
    }

    long earliestStart(int job) {
      LogState state = simulator.state();
      JobPart part = jobs.labels(job).request().parts().get(0);
      return LongStream.concat(
              LongStream.of(state.now()),
              started.keySet().stream().mapToLong(state.history()::expectedEnd))
          .map(time -> Math.max(time, state.now()))
          .boxed()
          .toList()
          .stream()
          .filter(time -> holds(freeAt(time), part))
          .min(Long::compare)
          .orElseThrow();
    }

    boolean holds(int[][] free, JobPart part) {
      int pieces = 0;
      for (int node = 0; node < free.length; node++) {
        boolean isMember =
            part.partition() < 0
                || layout.nodes().get(node).partitions().contains(part.partition());
        int here = !isMember ? 0 : part.onePerNode() ? 1 : part.pieces();
        for (int r = 0; r < 3; r++) {
          here = part.each()[r] == 0 ? here : Math.min(here, free[node][r] / part.each()[r]);
        }
        pieces += here;
      }
      return pieces >= part.pieces();
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "fcfs",
        "easy",
        "saf-easy",
        "sjf-firstfit",
        "saf-guard",
        "f1-guard-6h",
        "conservative",
        "slurm",
        "easy++",
        "forecast",
        "network",
        "forecasting",
        "own"
      })
  void noNodeIsOverfilledAndNoJobLeavesItsPartition(String name) {
    for (Placement placement : Placement.values()) {
      var random = new SplittableRandom(placement.name().hashCode());
      var audit = new Audit(mixed(placement), randomJobs(random, true));
      Policy<ClusterState> policy = policy(name, mixed(placement)).get();
      while (!audit.simulator.done()) {
        audit.step(policy.choose(audit.simulator.state(), random));
      }
      assertThat(ScheduleCheck.firstFault(audit.simulator.schedule(), mixed(placement))).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(Placement.class)
  void easyKnowsWhenTheOldestCanStartAndNeverDelaysIt(Placement placement) {
    var random = new SplittableRandom(placement.name().hashCode());
    var audit = new Audit(mixed(placement), randomJobs(random, false));
    Policy<ClusterState> easy = policy("easy", mixed(placement)).get();
    LogState state = audit.simulator.state();
    var reservation = new EasyReservation();
    int longBackfills = 0;
    while (!audit.simulator.done()) {
      if (state.oldest() == LogState.NONE) {
        audit.step(Environment.MOVE_ON);
        continue;
      }
      int oldest = state.rank(state.oldest());
      long promised = audit.earliestStart(oldest);
      long notBefore = random.nextBoolean() ? 0 : random.nextInt(20_000);
      reservation.makeFor(state, state.oldest(), notBefore);
      assertThat(reservation.secondsAway()).isEqualTo(Math.max(notBefore, promised - state.now()));
      int job = audit.step(easy.choose(state, random));
      if (job != LogState.NONE && job != oldest) {
        assertThat(audit.earliestStart(oldest)).isEqualTo(promised);
        longBackfills += state.history().expectedEnd(job) > promised ? 1 : 0;
      }
    }
    assertThat(longBackfills).isGreaterThan(20);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "easy",
        "saf-easy",
        "sjf-firstfit",
        "saf-guard",
        "conservative",
        "easy++",
        "forecast",
        "network",
        "forecasting"
      })
  void oneNodeIsAPool(String name) {
    HpcCluster pool = LogFixtures.pool(12, 100, 6);
    var node =
        new HpcCluster(
            RESOURCES,
            new NodeLayout(
                List.of(new NodeLayout.Node(pool.capacity(), 1, List.of())),
                0,
                Placement.CONSECUTIVE,
                true));
    Jobset jobs =
        LogFixtures.jobs(LogFixtures.randomRows(300, 1_200, pool, new SplittableRandom(1)));

    assertThat(LogFixtures.starts(LogFixtures.play(policy(name, node), node, jobs)))
        .isEqualTo(LogFixtures.starts(LogFixtures.play(policy(name, pool), pool, jobs)));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void nodesOfOneCpuAreAPoolToEasy(boolean onePerNode) {
    HpcCluster pool = LogFixtures.pool(150);
    var nodes =
        new HpcCluster(
            pool.resources(),
            new NodeLayout(
                Collections.nCopies(150, new NodeLayout.Node(List.of(1), 1, List.of())),
                0,
                Placement.CONSECUTIVE,
                true));
    int[][] rows = LogFixtures.randomRows(400, 1_200, pool, new SplittableRandom(2));
    var jobs = new Jobset.Builder("0", 1);
    for (int[] row : rows) {
      jobs.add(row[0], row[1], row[4]);
      jobs.label(
          jobs.size() - 1,
          JobLabels.NONE.with(
              JobRequest.of(new JobPart(JobPart.ANY_PARTITION, row[4], onePerNode, 1))));
    }
    Jobset split = jobs.build().withEstimates(Stream.of(rows).mapToInt(row -> row[2]).toArray());

    assertThat(LogFixtures.starts(LogFixtures.play(policy("easy", nodes), nodes, split)))
        .isEqualTo(LogFixtures.starts(LogFixtures.play(policy("easy", pool), pool, split)));
  }

  @ParameterizedTest
  @CsvSource({"FIRST_FIT, 0", "BEST_FIT, 1", "LEAST_LOADED, 2", "CONSECUTIVE, 5"})
  void eachPlacementChoosesItsOwnNode(Placement placement, int expected) {
    var layout =
        new NodeLayout(
            IntStream.of(6, 4, 8, 1, 7, 5)
                .mapToObj(cpus -> new NodeLayout.Node(List.of(cpus), 1, List.of()))
                .toList(),
            0,
            placement,
            true);
    var state = new LogState(new HpcCluster(List.of("cpu"), layout));
    int job = state.submit(60, new int[] {3}, JobLabels.NONE);

    state.start(job);

    assertThat(state.allocation(job).node(0)).isEqualTo(expected);
  }

  @Test
  void aLiveClusterSaysWhereAJobStartedAndIsRefusedIfThatCannotBe() {
    var state = new LogState(mixed(Placement.FIRST_FIT));
    int[] demand = {8, 10, 0};
    int first = state.submit(60, demand, JobLabels.NONE);
    int second = state.submit(60, demand, JobLabels.NONE);

    state.start(first, new Allocation(new int[] {7}, demand));

    assertThat(state.nodes().room().free(7, 0)).isZero();
    Stream.<Runnable>of(
            () -> state.start(second, new Allocation(new int[] {7}, demand)),
            () -> state.start(second, new Allocation(new int[] {12}, demand)),
            () -> state.start(second, new Allocation(new int[] {1}, new int[] {4, 10, 0})),
            () -> state.submit(60, new int[] {13, 0, 0}, JobLabels.NONE),
            () ->
                state.submit(
                    60,
                    demand,
                    JobLabels.NONE.with(JobRequest.of(new JobPart(0, 2, true, demand)))))
        .forEach(event -> assertThatThrownBy(event::run).hasMessageStartingWith("Bad event"));
  }
}
