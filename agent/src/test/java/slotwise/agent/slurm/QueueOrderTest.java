package slotwise.agent.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.Timeline;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogScale;
import slotwise.env.workload.JobLabels;

class QueueOrderTest {
  private static final HpcCluster CLUSTER = new HpcCluster(List.of("cpu"), List.of(8));
  private static final long NEVER = Timeline.NEVER;
  private static final long HOUR = 3_600;
  private static final long NOW = 1_700_000_000;

  private static KnownJob job(long id, int cpus, int limit, long waited) {
    return new KnownJob(id, JobLabels.NONE, limit, new int[] {cpus}, NOW - waited, NEVER, NEVER);
  }

  private static KnownJob ran(int cpus, long arrival, long start, long end) {
    return new KnownJob(0, JobLabels.NONE, 600, new int[] {cpus}, arrival, start, end);
  }

  private static QueueOrder order(String rule) {
    return new QueueOrder(
        LogRules.named(rule, CLUSTER, new LogScale(1, 0), GuardSetting.AUTO).policies().get(),
        CLUSTER);
  }

  @ParameterizedTest
  @CsvSource({
    "easy, 1 2 3",
    "conservative, 1 2 3",
    "sjf, 3 2 1",
    "saf-guard-24h, 2 3 1",
    "saf-guard-1h, 1 2 3"
  })
  void aFullClustersQueueIsInTheOrderInWhichTheRuleWouldStartIt(String rule, String ids) {
    List<KnownJob> jobs =
        List.of(
            ran(8, NOW - 9, NOW - 9, NEVER),
            job(3, 8, 200, 1),
            job(1, 8, 900, 2 * HOUR),
            job(2, 5, 300, 2));

    assertThat(order(rule).of(jobs, NOW)).map(String::valueOf).containsExactly(ids.split(" ", -1));
  }

  @Test
  void theGuardFollowsWaitsFromLongBeforeTheJobsThatAreToldAgain() {
    QueueOrder order = order("sjf-guard");
    List<KnownJob> jobs = List.of(job(1, 8, 900, 2 * HOUR), job(2, 8, 60, 1));
    assertThat(order.of(jobs, NOW)).containsExactly(1L, 2L);

    long past = NOW - 100 * HOUR;
    order.remember(ran(8, past, past, past + 9 * HOUR));
    for (int i = 0; i < 50; i++) {
      long start = past + (9 + i) * HOUR;
      order.remember(ran(8, i == 0 ? past + 1 : start, start, start + 1));
    }

    assertThat(order.of(jobs, NOW)).containsExactly(2L, 1L);
  }

  @Test
  void aDeepQueueOnAnOversubscribedClusterGetsItsFirstJobsOrdered() {
    List<KnownJob> jobs =
        new ArrayList<>(Collections.nCopies(3, ran(8, NOW - HOUR, NOW - HOUR, NEVER)));
    IntStream.range(0, 500).forEach(id -> jobs.add(job(id, 8, 1_000 - id, 5)));

    assertThat(order("sjf").of(jobs, NOW)).hasSize(QueueOrder.DEPTH).startsWith(499L, 498L);
  }
}
