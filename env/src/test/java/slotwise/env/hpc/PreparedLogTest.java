package slotwise.env.hpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import slotwise.env.hpc.PreparedLog.Estimates;
import slotwise.env.hpc.PreparedLog.TooLarge;
import slotwise.env.log.JobLog;
import slotwise.env.log.LogOptions;
import slotwise.env.log.LogReader;
import slotwise.env.log.Resource;
import slotwise.env.log.SkipReason;
import slotwise.env.workload.Jobset;

class PreparedLogTest {
  @TempDir private Path folder;

  private JobLog log() throws IOException {
    String text = "submit,duration,estimate,cpu,gpu\n0,5,60,2,0.25\n1,7,,9,1\n2,9,30,1,0\n";
    return LogReader.read(Files.writeString(folder.resolve("log.csv"), text), LogOptions.AUTO);
  }

  @Test
  void partsOfAGpuAreCountedInThousandths() throws IOException {
    PreparedLog replay =
        PreparedLog.of(log(), Map.of(Resource.GPU, 2), Estimates.USER, TooLarge.REFUSE);

    assertThat(replay.cluster().totalCapacity(0)).isEqualTo(2_000);
    assertThat(replay.jobs().demand(0, 0)).isEqualTo(250);
    assertThat(replay.skipped()).isEqualTo(Map.of(SkipReason.NEEDS_NOTHING, 1));
    assertThat(replay.unlimited()).containsExactly(Resource.CPU);
  }

  @Test
  void noRunTimeStandsInForAMissingEstimate() throws IOException {
    PreparedLog replay =
        PreparedLog.of(log(), Map.of(Resource.CPU, 9), Estimates.USER, TooLarge.REFUSE);

    assertThat(IntStream.range(0, 3).map(replay.jobs()::estimate))
        .containsExactly(60, Jobset.NO_ESTIMATE, 30);
    assertThat(replay.jobsOnTrueRunTimes()).isZero();
    assertThat(replay.jobsWithoutEstimate()).isEqualTo(1);
  }

  @Test
  void aJobLargerThanTheClusterIsRefusedOrCounted() throws IOException {
    JobLog log = log();

    assertThatThrownBy(
            () -> PreparedLog.of(log, Map.of(Resource.CPU, 8), Estimates.USER, TooLarge.REFUSE))
        .hasMessageContaining("cpu is 8 and the largest job needs 9");
    assertThat(
            PreparedLog.of(log, Map.of(Resource.CPU, 8), Estimates.USER, TooLarge.SKIP).skipped())
        .isEqualTo(Map.of(SkipReason.TOO_LARGE, 1));
  }

  @Test
  void nothingThatIsLearnedFromLiesInTheTestPart() {
    PreparedLog replay =
        PreparedLog.of(
            SyntheticLog.create(),
            Map.of(Resource.CPU, SyntheticLog.PROCESSORS),
            Estimates.USER,
            TooLarge.REFUSE);
    var workloads = new LogWorkloads(List.of(replay), 11_990);
    Function<Jobset, String> lastId = jobs -> jobs.jobId(jobs.size() - 1);

    assertThat(workloads.test().get(0).size()).isEqualTo(6_000);
    assertThat(workloads.test().get(0).jobId(0)).isEqualTo(replay.jobs().jobId(14_000));
    assertThat(workloads.validation().get(0).jobId(0)).isEqualTo(replay.jobs().jobId(12_000));
    assertThat(Stream.of(workloads.validation().get(0), workloads.tuning(500).get(0)).map(lastId))
        .containsOnly(replay.jobs().jobId(13_999));
    assertThat(IntStream.range(0, 200).mapToObj(i -> workloads.training(1, 0, i)).map(lastId))
        .isSubsetOf(IntStream.range(0, 12_000).mapToObj(replay.jobs()::jobId).toList());
  }
}
