package slotwise.agent.rules.hpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.env.InputException;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogState;
import slotwise.env.site.ShareTree;
import slotwise.env.site.SlurmConf;
import slotwise.env.site.SlurmDatabase;
import slotwise.env.site.SlurmSetup;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobRequest;

/** Priorities against Slurm's documentation, and against what a real Slurm 22.05.8 showed. */
class FairShareTest {
  private static final String HEADER = "Account|User|Share|ParentName\n";
  private static final String CLASSIC = "NO_FAIR_TREE";

  /** A user who has used so many CPU seconds, and the factor that is expected. */
  private record Use(String account, String user, int seconds, double factor) {}

  /** What sacctmgr printed. */
  private static final String REAL_SHARES =
      """
      root||1|
      root|max|5|
      root|root|1|
      arts||60|root
      arts|ann|2|
      arts|ivy|0|
      arts|joe|1|
      guests||0|root
      guests|gus|1|
      idle||1|root
      idle|max|1|
      science||40|root
      science|gus|7|
      group||parent|science
      biology||10|group
      biology|dan|1|
      biology|eve|parent|
      physics||30|science
      physics|ann|3|
      physics|bob|1|
      """;

  @TempDir Path folder;

  /**
   * The example in SchedMD's "Classic Fairshare Algorithm". B's usage counts as 0.2 + (0.45 - 0.2)
   * x 30 / 40 = 0.3875 against a share of 0.3, so user 1 gets 2^(-0.3875 / 0.3). The usage that the
   * example leaves to nobody is root's here.
   */
  @Test
  void classicFactorsAreThoseOfSlurmsWorkedExample() throws IOException {
    assertFactors(
        "root|root|0|\nA||40|root\nB||30|A\nC||10|A\nD||60|root\nE||25|D\nF||35|D\n",
        List.of(CLASSIC),
        new Use("B", "1", 20, 0.408479),
        new Use("C", "2", 25, 0.022097),
        new Use("C", "3", 0, 0.125),
        new Use("E", "4", 25, 0.5),
        new Use("F", "5", 0, 0.749154),
        new Use("root", "root", 30, 0));
  }

  @Test
  void classicFactorsAreThoseThatSshareShowed() throws IOException {
    assertFactors(
        REAL_SHARES,
        List.of(CLASSIC),
        new Use("root", "max", 7, 0.554348),
        new Use("arts", "ann", 25, 0.768453),
        new Use("arts", "ivy", 0, 0),
        new Use("arts", "joe", 0, 0.838967),
        new Use("guests", "gus", 8, 0),
        new Use("idle", "max", 0, 1),
        new Use("science", "gus", 0, 0.238648),
        new Use("biology", "dan", 12, 0.031439),
        new Use("biology", "eve", 40, 0.031439),
        new Use("physics", "ann", 72, 0.097261),
        new Use("physics", "bob", 12, 0.079786));
  }

  @Test
  void fairTreeRanksAreThoseThatSshareShowed() throws IOException {
    assertFactors(
        REAL_SHARES,
        List.of(),
        new Use("root", "max", 7, 0.583333),
        new Use("arts", "ann", 25, 0.75),
        new Use("arts", "ivy", 0, 0.666667),
        new Use("arts", "joe", 0, 0.833333),
        new Use("guests", "gus", 8, 0.083333),
        new Use("idle", "max", 0, 1),
        new Use("science", "gus", 0, 0.5),
        new Use("biology", "dan", 12, 0.166667),
        new Use("biology", "eve", 40, 0.25),
        new Use("physics", "ann", 72, 0.333333),
        new Use("physics", "bob", 12, 0.416667));
  }

  /** The qualities of service have priorities of 0, 10 and 70, and one that no job has is 200. */
  @ParameterizedTest
  @CsvSource({
    "PriorityWeightQOS=10000, 1003500, 1000500",
    "'PriorityWeightQOS=10000,NO_NORMAL_QOS', 1700000, 1100000"
  })
  void qosPrioritiesAreThoseThatSprioShowed(String settings, long high, long low) {
    var state = new LogState(new HpcCluster(List.of("cpu"), List.of(1)));
    SlurmSetup setup =
        new SlurmSetup(SlurmConf.DEFAULTS, List.of(), List.of(0, 10, 70, 200), ShareTree.EMPTY, 0)
            .with(List.of((settings + ",PriorityWeightFairshare=1000000").split(",", -1)));
    var queue = new SlurmQueue(state, setup, new LogScale(1, 0));
    for (int qos = 0; qos < 3; qos++) {
      JobLabels labels = JobLabels.NONE.with(new JobRequest(0, 0, qos, 0, 0, List.of()));
      int job = state.submit(60, new int[] {1}, labels);
      queue.add(job, state.history().slot(job), 0);
    }

    assertThat(queue.inOrder()).map(entry -> entry.priority).containsExactly(high, low, 1_000_000L);
  }

  @Test
  void accountsInACircleAreRefused() throws IOException {
    Path file = Files.writeString(folder.resolve("shares.txt"), HEADER + "a||1|b\nb||1|a\n");

    assertThatThrownBy(() -> SlurmDatabase.shares(file))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("the account a lies below itself");
  }

  private void assertFactors(String shares, List<String> settings, Use... uses) throws IOException {
    List<String> accounts = Stream.of(uses).map(Use::account).distinct().toList();
    List<String> users = Stream.of(uses).map(Use::user).distinct().toList();
    ShareTree tree =
        ShareTree.of(
            SlurmDatabase.shares(Files.writeString(folder.resolve("shares.txt"), HEADER + shares)),
            accounts,
            users,
            Stream.of(uses)
                .map(use -> new SlurmDatabase.Member(use.account(), use.user()))
                .toList());
    var fairShare =
        new FairShare(
            new SlurmSetup(SlurmConf.DEFAULTS, List.of(), List.of(), tree, 0).with(settings));
    Function<Use, JobLabels> job =
        use ->
            JobLabels.ofTenant(users.indexOf(use.user()))
                .with(new JobRequest(accounts.indexOf(use.account()), 0, 0, 0, 0, List.of()));
    Stream.of(uses).forEach(use -> fairShare.started(job.apply(use), use.seconds(), 0));

    fairShare.update(1);

    for (Use use : uses) {
      assertThat(fairShare.factor(job.apply(use)))
          .as(use.toString())
          .isCloseTo(use.factor(), within(1e-6));
    }
  }
}
