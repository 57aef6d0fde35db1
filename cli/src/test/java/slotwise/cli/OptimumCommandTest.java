package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OptimumCommandTest {
  // SJF starts x at once, for slowdowns of 1 and 10. Waiting a tick for y gives 1.2 and 1.
  private static final String JOBS =
      "jobset,job,arrival,duration,cpu,memory\na,x,1,10,10,2\na,y,2,1,6,2\n";

  @TempDir Path folder;

  @Test
  void everyFormatShowsWhatIsLeftToGain() throws IOException {
    Cli json = eval("--format=json");
    JsonObject optimum = json.json().getAsJsonObject("optimum");
    assertThat(optimum.get("lowerBound").getAsDouble()).isCloseTo(1.1, within(1e-12));
    assertThat(optimum.get("provedJobsets").getAsInt()).isOne();
    assertThat(json.results().get(0).get("leftToGain").getAsDouble()).isCloseTo(0.8, within(1e-12));
    assertThat(eval("--format=csv").out())
        .contains(",leftToGain,lowerBound,bestFound,gap,provedJobsets\n", ",0.8,1.1,1.1,0.0,1\n");

    Path schedule = folder.resolve("schedule.csv");
    Path page = folder.resolve("page.html");
    String verdict = "is a mean slowdown of 1.100: 80.0% lower";
    assertThat(eval("--schedule=" + schedule, "--report=" + page).out()).contains(verdict);
    assertThat(page).content().contains(verdict, "<bdi>optimum</bdi>");
    assertThat(Files.readAllLines(schedule))
        .endsWith("optimum,a,x,0,1,3,13", "optimum,a,y,0,2,2,3");
  }

  @Test
  void aSearchCutShortGivesABoundBelowEveryPolicyWhenAMachineLies() {
    Cli run =
        Cli.run(
            "eval",
            "machines",
            "--policy=machines",
            "--optimum",
            "--effort=0.001",
            "--set=workload.steps=10",
            "--set=eval.jobsets=2",
            "--set=misreport.speed=0.5",
            "--set=eval.baselines=sjf-fastest",
            "--format=json");
    JsonObject optimum = run.json().getAsJsonObject("optimum");
    double bestFound = optimum.get("bestFound").getAsDouble();
    assertThat(optimum.get("lowerBound").getAsDouble()).isPositive().isLessThan(bestFound);
    assertThat(run.results())
        .hasSize(2)
        .allMatch(result -> result.get("meanSlowdown").getAsDouble() >= bestFound - 1e-12);
  }

  @Test
  void whatCannotBeSolvedIsRefusedWithAWayOut() {
    Cli.run("eval", "deeprm", "--optimum").refused("2000 jobsets", "--set eval.jobsets=20");
    Cli.run("eval", "machines", "--optimum").refused("workload.steps");
    Cli.run("eval", "hpc-log", "--optimum").refused("small jobsets");
    Cli.run("eval", "deeprm", "--optimum", "--effort=0").refused("--effort is 0");
    Cli.run("eval", "deeprm", "--effort=5").refused("--optimum");
  }

  private Cli eval(String... more) throws IOException {
    Path jobs = Files.writeString(folder.resolve("jobs.csv"), JOBS);
    Stream<String> usual =
        Stream.of("eval", "deeprm", "--optimum", "--workload=" + jobs, "--set=eval.baselines=sjf");
    return Cli.run(Stream.concat(usual, Stream.of(more)).toArray()).succeeded();
  }
}
