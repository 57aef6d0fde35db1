package slotwise.env.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;

class JobValuesTest {
  private static final String HEADER = "arrival,duration,cpu,memory,";

  @TempDir Path folder;

  private JobFile read(String text) throws IOException {
    return JobFile.read(Files.writeString(folder.resolve("jobs.csv"), text), ClusterSpec.paper());
  }

  @Test
  void aStateShowsEachJobsColumnsOnItsOwnClock() throws IOException {
    Jobset jobs =
        read(HEADER + "Risk Level,weight,deadline,note\n110,2,1,1,,,,b\n100,3,1,1,-0.5,20,109,a\n")
            .jobsets()
            .get(0);
    var simulator = new ClusterSimulator(ClusterSpec.paper(), Objective.SLOWDOWN);
    simulator.reset(jobs.slice(0, 2));
    while (simulator.state().filledSlots() < 2) {
      simulator.step(Environment.MOVE_ON);
    }
    ClusterState state = simulator.state();
    JobColumn risk = JobColumn.named("risk_level");

    assertThat(jobs.columns().usable()).containsExactly("risk_level", "weight", "deadline");
    assertThat(List.of(state.value(0, risk), state.weight(0), state.deadline(0), state.slack(0, 0)))
        .containsExactly(-0.5, 20.0, 10.0, -4.0);
    assertThat(List.of(state.value(1, risk), state.weight(1), state.deadline(1)))
        .containsExactly(Double.NaN, 1.0, Double.POSITIVE_INFINITY);
    assertThatThrownBy(() -> state.value(0, JobColumn.named("size")))
        .hasMessageContaining("no column named size. Their further columns are risk_level, weight");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "weight | 1 | -2 | line 3: weight is \"-2\", but must be a number from 0",
        "weight | 1 | \"1,250\" | could have decimals or a thousands separator",
        "deadline | 9 | 4 | line 3: deadline is \"4\", but must be no earlier than the job's arrival",
        "risk | 1 | high | line 3: risk is \"high\", but must be a number",
        "risk,risk | 1,2 | 3,4 | two columns are named risk"
      })
  void aBadColumnFailsOnlyThoseWhoReadIt(String header, String first, String second, String message)
      throws IOException {
    JobFile file = read(HEADER + header + "\n0,1,1,1," + first + "\n5,1,1,1," + second + "\n");
    JobValues values = file.jobsets().get(0).labels(0).values();

    assertThat(file.columns().usable()).isEmpty();
    assertThatThrownBy(() -> values.get(JobColumn.named(header.split(",", -1)[0])))
        .hasMessageContaining(message);
  }

  @Test
  void aBadWeightIsNotTakenForAMissingOne() throws IOException {
    Jobset jobs = read(HEADER + "weight\n0,1,1,1,20\n5,1,1,1,heavy\n").jobsets().get(0);

    assertThatThrownBy(jobs.labels(0).values()::weight).hasMessageContaining("line 3: weight is");
  }

  @Test
  void aColumnIsReadByNameInFilesThatOrderItDifferently() throws IOException {
    JobColumn risk = JobColumn.named("risk");
    JobFile one = read(HEADER + "risk,size\n0,1,1,1,7,8\n");
    JobFile other = read(HEADER + "size,risk\n0,1,1,1,8,7\n");
    JobFile changed = read(HEADER + "size,risk\n0,1,1,1,8,9\n");

    assertThat(Stream.of(one, other, changed))
        .map(file -> file.jobsets().get(0).labels(0).values().get(risk))
        .containsExactly(7.0, 7.0, 9.0);
    assertThat(changed.sha256()).isEqualTo(one.sha256());
    assertThat(other.withColumnsInDigest().sha256())
        .isEqualTo(one.withColumnsInDigest().sha256())
        .isNotEqualTo(changed.withColumnsInDigest().sha256());
  }
}
