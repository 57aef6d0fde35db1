package slotwise.env.workload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Paper;
import slotwise.env.generate.GeneratedWorkloads;
import slotwise.env.generate.TrainingLoads;

class WorkloadsTest {
  private static final ClusterSpec CLUSTER = ClusterSpec.paper();

  @TempDir Path folder;

  private static List<String> jobs(Jobset jobs) {
    return IntStream.range(0, jobs.size())
        .mapToObj(
            j ->
                jobs.arrival(j)
                    + ":"
                    + jobs.duration(j)
                    + ":"
                    + jobs.demand(j, 0)
                    + ":"
                    + jobs.demand(j, 1))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 1.0, 2.5})
  void theGeneratorOffersTheLoadItStates(double rate) {
    Jobset jobs = Paper.JOBS.generate("0", 2, rate, 200_000, new SplittableRandom(1));
    double work =
        IntStream.range(0, jobs.size())
            .mapToDouble(job -> jobs.duration(job) * jobs.demand(job, 1))
            .sum();
    assertThat(Paper.JOBS.loadPerArrival(CLUSTER)).isCloseTo(1.845, within(1e-9));
    assertThat(work / 10 / 200_000).isCloseTo(1.845 * rate, withinPercentage(2));
    assertThat(IntStream.range(0, jobs.size()).map(jobs::duration).distinct())
        .containsExactlyInAnyOrder(1, 2, 3, 10, 11, 12, 13, 14, 15);
    assertThat(jobs.arrival(0)).isPositive();
  }

  @Test
  void generatedPartsShareNoJobsetEvenUnderOneSeed() {
    var workloads =
        new GeneratedWorkloads(Paper.JOBS, 2, 0.7, 50, 50, 300, 300, 0, TrainingLoads.AS_TESTED);
    Stream<Jobset> training =
        IntStream.range(0, 300).mapToObj(i -> workloads.training(0, i / 100, i % 100));
    assertThat(
            Stream.of(training, workloads.validation().stream(), workloads.test().stream())
                .flatMap(part -> part)
                .map(WorkloadsTest::jobs))
        .hasSize(900)
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 20})
  void recordedPartsShareNoJob(int jobsets) throws IOException {
    String rows =
        IntStream.range(0, 600)
            .mapToObj(job -> job * jobsets / 600 + "," + job + "," + job + ",1,1,1\n")
            .collect(Collectors.joining());
    Path file =
        Files.writeString(
            folder.resolve("jobs.csv"), "jobset,job,arrival,duration,cpu,memory\n" + rows);
    var workloads = new RecordedWorkloads(JobFile.read(file, CLUSTER), 50);
    List<Jobset> training = new ArrayList<>(workloads.tuning(1000));
    IntStream.range(0, 500).forEach(i -> training.add(workloads.training(1, i, 0)));
    assertThat(ids(training)).hasSize(360);
    assertThat(ids(workloads.validation())).hasSize(60).doesNotContainAnyElementsOf(ids(training));
    assertThat(ids(workloads.test()))
        .hasSize(180)
        .doesNotContainAnyElementsOf(ids(training))
        .doesNotContainAnyElementsOf(ids(workloads.validation()));
  }

  private static Set<String> ids(List<Jobset> jobsets) {
    return jobsets.stream()
        .flatMap(jobs -> IntStream.range(0, jobs.size()).mapToObj(jobs::jobId))
        .collect(Collectors.toSet());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "arrival,duration,cpu,memory\n1,3,9,2\n4,10,2,8\n",
        "\uFEFFArrival;Duration;CPU;Memory\r\n1;3,0;9;2\r\n;;;\r\n4;10;2;8",
        "Jobs of May, 2026\n\nmemory\t cpu \tnote\tduration\tarrival\n8\t2\t\"a\tb\"\t1E1\t4\n2\t9\t\t3.00\t1\n",
        "\"arrival\"|\"duration\"|\"cpu\"|\"memory\"|\r\"1\"|\"3\"|\"9\"|\"2\"|\r\r4|10|2|8|\r"
      })
  void filesAsPeopleSaveThemGiveTheSameJobs(String text) throws IOException {
    JobFile file = JobFile.read(Files.writeString(folder.resolve("jobs.csv"), text), CLUSTER);
    assertThat(jobs(file.jobsets().get(0))).containsExactly("1:3:9:2", "4:10:2:8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2,3,11,2 | line 3: this job can never run: it needs [11, 2]",
        "2,20,1,2 | Set cluster.horizon to auto",
        "2,0,1,2 | line 3: duration is \"0\"",
        "2,1.5,1,2 | line 3: duration is \"1.5\"",
        "-2,1,1,2 | line 3: arrival is \"-2\"",
        "1.000,1,1,2 | could have decimals or a thousands separator",
        "2,1,x,2 | line 3: cpu is \"x\"",
        "2,1,1 | line 3: memory is empty",
        "2,1,1,2,7 | line 3: more cells than the header"
      })
  void aBadRowIsNamed(String row, String message) throws IOException {
    for (String ending : List.of("", "\n", "\n3,1,1,1\n")) {
      Path file =
          Files.writeString(
              folder.resolve("jobs.csv"), "arrival,duration,cpu,memory\n1,1,1,1\n" + row + ending);
      assertThatThrownBy(() -> JobFile.read(file, CLUSTER))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("jobs.csv")
          .hasMessageContaining(message);
    }
  }

  @Test
  void aMissingColumnIsNamed() throws IOException {
    Path file =
        Files.writeString(folder.resolve("jobs.csv"), "arrival;duration;cpu;ram\n1;1;1;1\n");
    assertThatThrownBy(() -> JobFile.read(file, CLUSTER))
        .hasMessageContaining("no column named memory.");
  }
}
