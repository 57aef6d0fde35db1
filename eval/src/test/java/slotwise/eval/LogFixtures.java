package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.agent.Policy;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.hpc.LogLayout;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.agent.hpc.scorer.ForecastLayout;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Network;
import slotwise.agent.network.NetworkPolicy;
import slotwise.agent.network.Selection;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.hpc.PreparedLog.Estimates;
import slotwise.env.hpc.PreparedLog.TooLarge;
import slotwise.env.log.JobLog;
import slotwise.env.log.Resource;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;
import slotwise.eval.jobs.ScheduleCheck;

/** Logs, clusters and policies for the tests of log replay. */
final class LogFixtures {
  static final LogScale WHOLE = new LogScale(1, 0);
  static final List<String> PRIORITIES = List.of("fcfs", "sjf", "saf", "f1", "wfp3", "unicep");

  private LogFixtures() {}

  /** Skips the test where the real logs are absent. */
  static Path realLog(String name) {
    Path file = Path.of("../../shared/data/logs", name);
    assumeTrue(Files.exists(file), "The real logs are not here");
    return file;
  }

  static PreparedLog replay(JobLog log) {
    return replay(log, Estimates.USER);
  }

  static PreparedLog replay(JobLog log, Estimates estimates) {
    return PreparedLog.of(
        log,
        Map.of(Resource.CPU, log.statedProcessors().orElseThrow()),
        estimates,
        TooLarge.REFUSE);
  }

  static HpcCluster pool(Integer... capacity) {
    return new HpcCluster(
        List.of("cpu", "memory", "gpu").subList(0, capacity.length), List.of(capacity));
  }

  /** Each row is arrival, run time, estimate, user, then the demands. */
  static Jobset jobs(int[]... rows) {
    var jobs = new Jobset.Builder("0", rows[0].length - 4);
    for (int[] row : rows) {
      jobs.add(row[0], row[1], Arrays.copyOfRange(row, 4, row.length));
      jobs.label(jobs.size() - 1, JobLabels.ofTenant(row[3]));
    }
    return jobs.build().withEstimates(Stream.of(rows).mapToInt(row -> row[2]).toArray());
  }

  /** Times fall on a coarse grid, so that many events coincide. A fifth of the jobs overrun. */
  static int[][] randomRows(int count, int grid, HpcCluster cluster, RandomGenerator random) {
    int[][] rows = new int[count][4 + cluster.resources().size()];
    int arrival = 0;
    for (int[] row : rows) {
      arrival += grid * random.nextInt(3);
      row[0] = arrival;
      row[1] = grid * (1 + random.nextInt(8));
      row[2] =
          random.nextInt(5) == 0 ? 1 + random.nextInt(row[1]) : row[1] + grid * random.nextInt(6);
      row[3] = random.nextInt(4);
      for (int r = 4; r < row.length; r++) {
        int most = (int) cluster.totalCapacity(r - 4);
        row[r] = random.nextInt(r == 4 ? 1 : 0, 1 + (random.nextInt(6) == 0 ? most : most / 3));
      }
    }
    return rows;
  }

  static Supplier<Policy<ClusterState>> rule(String name, HpcCluster cluster) {
    return (name.equals(LogRules.FORECAST)
            ? LogRules.forecast(randomPredictor(0), GuardSetting.AUTO)
            : LogRules.named(name, cluster, WHOLE, GuardSetting.AUTO))
        .policies();
  }

  /** A rule by name, or a network with random weights: "network" on averages, or "forecasting". */
  static Supplier<Policy<ClusterState>> policy(String name, HpcCluster cluster, long seed) {
    return switch (name) {
      case "network" -> randomNetwork(6, seed);
      case "forecasting" ->
          randomNetwork(
              new ForecastLayout(List.of("cpu"), GuardSetting.AUTO, randomPredictor(seed)), seed);
      default -> rule(name, cluster);
    };
  }

  static Supplier<Policy<ClusterState>> randomNetwork(int guardHours, long seed) {
    return randomNetwork(new LogLayout(List.of("cpu"), guardHours), seed);
  }

  private static Supplier<Policy<ClusterState>> randomNetwork(ClusterLayout layout, long seed) {
    var network = new Network(Architecture.of(layout, List.of(8)), null);
    network.load(randomWeights(network.architecture(), seed));
    return () -> new NetworkPolicy<>(network, layout.newObserver(), Selection.ARGMAX);
  }

  private static Predictor randomPredictor(long seed) {
    return Predictor.of(List.of(4), randomWeights(Predictor.architectureOf(List.of(4)), seed));
  }

  private static float[] randomWeights(Architecture architecture, long seed) {
    var random = new SplittableRandom(seed);
    float[] parameters = new float[architecture.parameters()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = random.nextFloat(-1, 1);
    }
    return parameters;
  }

  static Schedule play(Supplier<Policy<ClusterState>> policy, HpcCluster cluster, Jobset jobs) {
    var simulator = new LogSimulator(cluster, Objective.BOUNDED_SLOWDOWN);
    double reward = Episodes.play(simulator, jobs, policy.get(), new SplittableRandom(0));
    Schedule schedule = simulator.schedule();
    assertThat(ScheduleCheck.firstFault(schedule, cluster)).isEmpty();
    assertThat(-reward)
        .isCloseTo(schedule.totalCost(Objective.BOUNDED_SLOWDOWN), withinPercentage(1e-4));
    return schedule;
  }

  static long[] starts(Schedule schedule) {
    return IntStream.range(0, schedule.jobs().size()).mapToLong(schedule::start).toArray();
  }
}
