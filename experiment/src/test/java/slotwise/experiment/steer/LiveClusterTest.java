package slotwise.experiment.steer;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.slurm.KnownJob;
import slotwise.agent.slurm.QueueOrder;
import slotwise.env.log.Resource;
import slotwise.env.site.Site;
import slotwise.experiment.Configs;

class LiveClusterTest {
  private static final long NOW = 1_700_000_000;
  private static final LiveCluster CLUSTER =
      new LiveCluster(
          new Site(
              List.of(new Site.Node("n1", Map.of(Resource.CPU, 8.0), 1, List.of())),
              List.of(),
              true,
              Optional.empty()),
          Set.of(),
          false);

  /** A waiting job of 8 CPUs, as squeue lists it. */
  private static SlurmJob row(int id, String tasks, String limit, long submit) {
    String cells = "%d|%<d|N/A|%s|PENDING|Priority|1|ann|a|p|normal|x|cpu=8|%s|%d|%<d|N/A|N/A";
    return SlurmJob.read(
        List.of(cells.formatted(id, tasks, limit, submit).split("\\|")).iterator());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "N/A 1",
        "7 1",
        "1-5 5",
        "0,3-9:3,20-21 6",
        "1-100%4 4",
        "1-2%4 2",
        "1-4000000 10000"
      })
  void aWaitingArrayCountsAsItsTasks(String tasks, int count) {
    assertThat(CLUSTER.present(List.of(row(1, tasks, "1:00", NOW)))).hasSize(count);
  }

  @Test
  void f1CountsTimeFromTheStartOfTheHistory() {
    List<KnownJob> jobs =
        CLUSTER.present(
            List.of(row(1, "N/A", "2:00:00", NOW - 86_400), row(2, "N/A", "1:00:00", NOW)));
    Instant monthAgo = Instant.ofEpochSecond(NOW).minus(Duration.ofDays(30));
    var f1 = SteeringPolicies.named("f1", Configs.load("hpc-log"), monthAgo);

    // Counted from 1970, a day's wait would weigh next to nothing, and the shorter job would win.
    assertThat(new QueueOrder(f1, CLUSTER.pool()).of(jobs, NOW)).containsExactly(1L, 2L);
  }
}
