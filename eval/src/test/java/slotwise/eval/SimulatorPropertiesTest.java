package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.agent.Policy;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Network;
import slotwise.agent.network.NetworkPolicy;
import slotwise.agent.network.Selection;
import slotwise.agent.rules.Hold;
import slotwise.agent.rules.Rules;
import slotwise.agent.rules.Tetris;
import slotwise.agent.rules.TightFit;
import slotwise.agent.rules.Variant;
import slotwise.agent.rules.diego.DiegoOptions;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Reservations;
import slotwise.env.cluster.Schedule;
import slotwise.env.cluster.ScorerLayout;
import slotwise.env.workload.Jobset;
import slotwise.eval.jobs.ScheduleCheck;

/** What must hold on any cluster under any policy. Each seed draws a cluster and its jobs. */
class SimulatorPropertiesTest {
  static IntStream seeds() {
    return IntStream.range(0, 150);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyEpisodeEndsInAValidScheduleThatCostsMinusItsReturn(int seed) {
    var random = new SplittableRandom(seed);
    ClusterSpec cluster = randomCluster(random);
    Jobset jobs = randomJobs(cluster, random);
    Objective objective = seed % 3 == 0 ? Objective.COMPLETION_TIME : Objective.SLOWDOWN;
    var simulator = new ClusterSimulator(cluster, objective);
    for (Policy<ClusterState> policy : policies(cluster, jobs, random)) {
      policy.beginEpisode();
      double total = Episodes.play(simulator, jobs, bounded(policy, cluster, jobs), random);
      Schedule schedule = simulator.schedule();
      assertThat(ScheduleCheck.firstFault(schedule, cluster)).isEmpty();
      double expected = 0;
      for (int job = 0; job < jobs.size(); job++) {
        double completion = (double) (schedule.finish(job) - jobs.arrival(job));
        expected -= objective == Objective.SLOWDOWN ? completion / jobs.duration(job) : completion;
      }
      assertThat(total).isCloseTo(expected, within(1e-7));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void laterArrivalsChangeNoEarlierStart(int seed) {
    var random = new SplittableRandom(seed);
    ClusterSpec cluster = randomCluster(random);
    Jobset jobs = randomJobs(cluster, random);
    int cut = jobs.size() / 2 + 1;
    Jobset whole = jobs.slice(0, jobs.size());
    var simulator = new ClusterSimulator(cluster, Objective.SLOWDOWN);
    for (Policy<ClusterState> policy : policies(cluster, jobs, random)) {
      Episodes.play(simulator, whole, policy, new SplittableRandom(1));
      Schedule withFuture = simulator.schedule();
      Episodes.play(simulator, jobs.slice(0, cut), policy, new SplittableRandom(1));
      Schedule withoutFuture = simulator.schedule();
      for (int job = 0; job < cut; job++) {
        if (withFuture.start(job) < whole.arrival(cut)) {
          assertThat(withoutFuture.start(job)).isEqualTo(withFuture.start(job));
        }
      }
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whatAnIndexRuleRemembersChangesNoChoice(int seed) {
    var random = new SplittableRandom(seed);
    ClusterSpec cluster = randomCluster(random);
    var simulator = new ClusterSimulator(cluster, Objective.SLOWDOWN);
    List<Supplier<Policy<ClusterState>>> rules =
        List.of(
            () -> new Tetris(0),
            () -> new Tetris(0.3),
            () -> new Tetris(1),
            () -> new TightFit(1, 0.03),
            () -> new Hold(4, 3, 3));
    for (Supplier<Policy<ClusterState>> rule : rules) {
      Policy<ClusterState> remembering = Memory.checked(rule);
      for (int episode = 0; episode < 2; episode++) {
        Episodes.play(
            simulator, inOneBurst(randomJobs(cluster, random), cluster), remembering, random);
      }
    }
  }

  private static Jobset inOneBurst(Jobset jobs, ClusterSpec cluster) {
    int resources = cluster.resources().size();
    var burst = new Jobset.Builder("", resources);
    for (int job = 0; job < jobs.size(); job++) {
      int at = job;
      burst.add(
          Math.max(40, jobs.arrival(job)),
          jobs.duration(job),
          IntStream.range(0, resources).map(r -> jobs.demand(at, r)).toArray());
      burst.label(job, jobs.labels(job));
    }
    return burst.build();
  }

  /**
   * Fails, instead of hanging, if the clock passes the time by which the jobs could run in turn.
   */
  private static Policy<ClusterState> bounded(
      Policy<ClusterState> policy, ClusterSpec cluster, Jobset jobs) {
    long limit =
        jobs.arrival(jobs.size() - 1)
            + (long) jobs.size() * (cluster.horizon() + cluster.patience());
    return (state, random) -> {
      if (state.now() > limit) {
        throw new AssertionError("The episode does not end");
      }
      return policy.choose(state, random);
    };
  }

  private static List<Policy<ClusterState>> policies(
      ClusterSpec cluster, Jobset jobs, SplittableRandom random) {
    List<Policy<ClusterState>> policies = new ArrayList<>();
    policies.add((state, unused) -> Environment.MOVE_ON);
    for (String rule : Rules.NAMES) {
      if (Rules.PAID_OPTIM.contains(rule)) {
        continue; // They schedule as optim does, and most of these loads make their payments
        // infinite.
      }
      List<Variant<ClusterState>> variants =
          Rules.variants(rule, cluster, List.of(jobs), DiegoOptions.DEFAULT);
      policies.add(variants.get(random.nextInt(variants.size())).policies().get());
    }
    policies.add(
        randomNetwork(
            ScorerLayout.of(cluster, List.of(Reservations.values()).get(random.nextInt(3))),
            random));
    if (cluster.machines().size() == 1) {
      policies.add(randomNetwork(ImageLayout.of(cluster, random.nextBoolean()), random));
    }
    return policies;
  }

  private static Policy<ClusterState> randomNetwork(ClusterLayout layout, SplittableRandom random) {
    var architecture = Architecture.of(layout, List.of(5));
    float[] parameters = new float[architecture.parameters()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = random.nextFloat() - 0.5f;
    }
    var network = new Network(architecture, layout.grid());
    network.load(parameters);
    return new NetworkPolicy<>(
        network, layout.newObserver(), random.nextBoolean() ? Selection.SAMPLE : Selection.ARGMAX);
  }

  private static ClusterSpec randomCluster(SplittableRandom random) {
    int resources = random.nextInt(1, 5);
    List<Machine> machines =
        IntStream.range(0, random.nextBoolean() ? 1 : random.nextInt(2, 5))
            .mapToObj(
                m ->
                    new Machine(
                        random.ints(resources, 1, 13).boxed().toList(),
                        m == 0 ? 1 : random.nextDouble(0.4, 3)))
            .toList();
    return new ClusterSpec(
        IntStream.range(0, resources).mapToObj(r -> "r" + r).toList(),
        machines,
        random.nextInt(1, 8),
        random.nextInt(0, 30),
        random.nextInt(2, 25),
        random.nextInt(0, 25));
  }

  /** Bursts, long gaps, arrivals at tick 0, and jobs as large and as long as the cluster allows. */
  private static Jobset randomJobs(ClusterSpec cluster, SplittableRandom random) {
    var jobs = new Jobset.Builder("random", cluster.resources().size());
    long time = 0;
    for (int left = random.nextInt(4, 90); left > 0; left--) {
      int[] demand =
          cluster.machines().get(0).capacity().stream()
              .mapToInt(units -> random.nextInt(units + 1))
              .toArray();
      jobs.add(time, random.nextInt(1, cluster.horizon()), demand);
      time += random.nextInt(20) == 0 ? 300 : random.nextInt(3);
    }
    return jobs.build();
  }
}
