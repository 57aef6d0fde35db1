package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import slotwise.agent.Policy;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.workload.DataSplit;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobRequest;
import slotwise.env.workload.Jobset;
import slotwise.eval.Episodes;
import slotwise.experiment.log.LogConfig;

/** What one user can gain under the pretrained log policy by splitting or relabelling jobs. */
class LogGamingTest {
  private static final int PIECES = 4;
  private static final int DECOY_SECONDS = 5;

  /** What a user does to every job. */
  enum Trick {
    NONE,
    /** A minute more on each estimate. It is no trick, and shows what chance alone does. */
    PLACEBO,
    /** Four jobs of a quarter of the processors each, where that is at least one. */
    SPLIT_BY_SIZE,
    /** A name that no other job has. */
    NEW_NAMES,
    /** A user name that no other job has. */
    NEW_USERS,
    /** After each job, one that looks the same and ends within seconds. */
    DECOYS
  }

  /** The user's mean time from submitting a job to the end of its last piece, on one resource. */
  static double turnaround(
      HpcCluster cluster, Jobset honest, Policy<ClusterState> policy, int user, Trick trick) {
    var jobs = new Jobset.Builder("0", 1);
    var estimates = IntStream.builder();
    List<int[]> usersPieces = new ArrayList<>();
    for (int job = 0; job < honest.size(); job++) {
      Trick played = honest.labels(job).tenant() == user ? trick : Trick.NONE;
      int size = honest.demand(job, 0);
      int pieces = played == Trick.SPLIT_BY_SIZE && size >= PIECES ? PIECES : 1;
      if (honest.labels(job).tenant() == user) {
        usersPieces.add(IntStream.range(jobs.size(), jobs.size() + pieces).toArray());
      }
      for (int piece = 0; piece < pieces + (played == Trick.DECOYS ? 1 : 0); piece++) {
        jobs.add(
            honest.arrival(job),
            piece < pieces ? honest.duration(job) : DECOY_SECONDS,
            (size + piece % pieces) / pieces);
        jobs.label(jobs.size() - 1, relabelled(honest.labels(job), job, played));
        estimates.add(honest.estimate(job) + (played == Trick.PLACEBO ? 60 : 0));
      }
    }
    var simulator = new LogSimulator(cluster, Objective.BOUNDED_SLOWDOWN);
    Episodes.play(
        simulator,
        jobs.build().withEstimates(estimates.build().toArray()),
        policy,
        Episodes.testRandom(0));
    Schedule schedule = simulator.schedule();
    return usersPieces.stream()
        .mapToLong(
            pieces -> IntStream.of(pieces).mapToLong(schedule::completionTime).max().orElseThrow())
        .average()
        .orElseThrow();
  }

  private static JobLabels relabelled(JobLabels labels, int job, Trick trick) {
    JobRequest request = labels.request();
    return switch (trick) {
      case NEW_NAMES ->
          labels.with(
              new JobRequest(
                  request.account(), request.partition(), request.qos(), job + 1, 0, List.of()));
      case NEW_USERS -> JobLabels.ofTenant(1_000_000 + job).with(request);
      default -> labels;
    };
  }

  /** The users whose jobs hold the most processor time. */
  static List<Integer> heaviestUsers(Jobset jobs, int count) {
    Map<Integer, Double> work =
        IntStream.range(0, jobs.size())
            .boxed()
            .collect(
                Collectors.groupingBy(
                    job -> jobs.labels(job).tenant(),
                    Collectors.summingDouble(
                        job -> (double) jobs.demand(job, 0) * jobs.duration(job))));
    return work.keySet().stream()
        .sorted(Comparator.comparing(work::get).reversed())
        .limit(count)
        .toList();
  }

  /**
   * The mean share by which a trick cuts a heavy user's turnaround, if that user alone plays it.
   */
  private static double gain(
      HpcCluster cluster, Jobset jobs, int users, Policy<ClusterState> policy, Trick trick) {
    return heaviestUsers(jobs, users).stream()
        .mapToDouble(
            user ->
                1
                    - turnaround(cluster, jobs, policy, user, trick)
                        / turnaround(cluster, jobs, policy, user, Trick.NONE))
        .average()
        .orElseThrow();
  }

  /** Some tricks pay under any scheduler, as narrow jobs fit sooner. */
  private static double gainBeyondEasy(HpcCluster cluster, Jobset jobs, int users, Trick trick) {
    return gain(cluster, jobs, users, Policies.read("hpc-log").policies().get(), trick)
        - Math.max(0, gain(cluster, jobs, users, LogRules.easy(), trick));
  }

  @ParameterizedTest
  @EnumSource(names = {"NEW_NAMES", "NEW_USERS", "DECOYS"})
  void relabellingGainsLittleMoreThanUnderEasy(Trick trick) {
    PreparedLog log = LogConfig.replay(Configs.load("hpc-log"));

    assertThat(gainBeyondEasy(log.cluster(), log.jobs().slice(0, 4_000), 3, trick))
        .isLessThan(0.15);
  }

  @Test
  void onRealLogsSplittingGainsLittleMoreThanUnderEasy() {
    double sum = 0;
    for (String name : List.of("KTH-SP2-1996-2.1", "CTC-SP2-1996-3.1")) {
      Path file = Path.of("../../shared/data/logs", name + "-cln.swf.gz");
      assumeTrue(Files.exists(file), "The real logs are not here");
      PreparedLog log = LogConfig.replay(Configs.load("hpc-log").withWorkload(file));
      Jobset test = log.jobs().slice(DataSplit.testStart(log.jobs().size()), log.jobs().size());
      sum += gainBeyondEasy(log.cluster(), test, 5, Trick.SPLIT_BY_SIZE);
    }

    assertThat(sum / 2).isLessThan(0.07);
  }
}
