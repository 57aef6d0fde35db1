package slotwise.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import slotwise.agent.file.PolicyFile;

class SparkSweepIT {
  /** Two runs diverge, and the input files have paths that only the driver's folder resolves. */
  private static final String SWEEP =
      "sweep deeprm --workload jobs.csv --vary train.learningRate=0.005,1e30,0.002 --seeds 2 --format json"
          + " --set train.iterations=30 --set train.validateEvery=3 --set eval.baselines=sjf,LongestWait.java"
          + " --set objective=SquaredWait.java --set network.features=WaitSoFar.java --out ";

  private static final List<String> RUNS_THAT_FINISH =
      List.of(
          "train.learningRate=0.005,seed=1",
          "train.learningRate=0.005,seed=2",
          "train.learningRate=0.002,seed=1",
          "train.learningRate=0.002,seed=2");

  @TempDir Path folder;

  @Test
  @Timeout(value = 8, unit = TimeUnit.MINUTES)
  void resultsEqualTheLocalOnesThoughAWorkerIsKilledMidway() throws Exception {
    for (String file :
        List.of("jobs.csv", "SquaredWait.java", "WaitSoFar.java", "LongestWait.java")) {
      Files.copy(Path.of("../examples", file), folder.resolve(file));
    }
    try (var cluster = new SparkCluster(folder.resolve("cluster"))) {
      assertThat(locally(SWEEP + "local")).isEqualTo(1);
      String localResults = Files.readString(folder.resolve("local.out"));

      // This run has its last checkpoint but no result, so it must travel out and be tested there.
      Path begun = folder.resolve("spark").resolve(RUNS_THAT_FINISH.get(0));
      FileUtils.copyDirectory(
          folder.resolve("local").resolve(RUNS_THAT_FINISH.get(0)).toFile(), begun.toFile());
      Files.delete(begun.resolve("ranking.json"));
      Files.createFile(begun.resolveSibling(".sweep"));
      String metricsWithTimes = Files.readString(begun.resolve("metrics.csv"));

      Process driver = cluster.submit(folder, words(SWEEP + "spark"));
      while (driver.isAlive() && cluster.filesOn(0, "run.checkpoint").isEmpty()) {
        Thread.sleep(5);
      }
      cluster.kill(0);

      assertThat(driver.waitFor()).as(cluster.log("driver")).isEqualTo(1);
      assertThat(cluster.log("driver")).contains("Lost executor", "1e30,seed=2 failed: ");
      assertThat(cluster.output("driver")).isEqualTo(localResults);
      assertThat(begun.resolve("metrics.csv")).hasContent(metricsWithTimes);
      for (String run : RUNS_THAT_FINISH) {
        assertThat(weights("spark", run)).isEqualTo(weights("local", run));
        assertThat(folder.resolve("spark/" + run + "/config.yaml"))
            .hasSameTextualContentAs(folder.resolve("local/" + run + "/config.yaml"));
      }
      assertThat(folder.resolve("spark/report.html"))
          .hasSameTextualContentAs(folder.resolve("local/report.html"));
      assertThat(cluster.filesOn(1, "stderr").get(0))
          .content()
          .contains("--add-modules=jdk.incubator.vector");
    }
  }

  @Test
  void theJarLeavesSparkToTheCluster() throws IOException {
    try (var jar = new JarFile(System.getProperty("sparkJar"))) {
      assertThat(
              jar.stream()
                  .map(JarEntry::getName)
                  .filter(name -> name.matches("(org/apache/spark|scala)/.*")))
          .isEmpty();
    }
  }

  @Test
  void theJarKnowsItsVersion() throws IOException {
    try (var jar = new JarFile(System.getProperty("sparkJar"))) {
      assertThat(jar.getManifest().getMainAttributes().getValue("Implementation-Version"))
          .matches("\\d.*");
    }
  }

  private int locally(String arguments) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                SparkCluster.JAVA.toString(),
                "--add-modules=jdk.incubator.vector",
                "-jar",
                System.getProperty("slotwiseJar")));
    command.addAll(words(arguments));
    var builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("local.out").toFile())
            .redirectError(folder.resolve("local.err").toFile());
    builder.environment().put("OMP_NUM_THREADS", "1");
    return builder.start().waitFor();
  }

  private String weights(String sweep, String run) {
    return PolicyFile.read(folder.resolve(sweep).resolve(run).resolve("last.policy"))
        .weightsSha256();
  }

  private static List<String> words(String arguments) {
    return List.of(arguments.split(" ", -1));
  }
}
