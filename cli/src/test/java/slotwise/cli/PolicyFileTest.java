package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.file.DataFormat;
import slotwise.agent.file.PolicyFile;
import slotwise.env.InputException;

/** Files of every released format open whole, and damaged ones are refused by cause. */
class PolicyFileTest {
  /** A run that was paused partway, as format 1 wrote it. */
  private static final Path FORMAT_1 = Path.of("src/test/resources/format-1");

  @TempDir Path folder;

  @Test
  void aFormat1PolicyOpensWhole() {
    JsonObject policy = Cli.run("inspect", FORMAT_1.resolve("last.policy"), "--format=json").json();
    assertThat(policy.get("weightsSha256").getAsString())
        .isEqualTo("ea9a0e44e91b15c2300afe7596813e4e5e7d4674f18748ea610110039a82d015");
    assertThat(policy.get("network").getAsString()).isEqualTo("scorer");
    assertThat(policy.get("seed").getAsLong()).isEqualTo(7);
    assertThat(policy.get("config").getAsString()).contains("hidden: 8");
    assertThat(Cli.run("inspect", FORMAT_1.resolve("last.policy")).succeeded().out())
        .contains("layout.severalMachines false");
    assertThat(Cli.run("inspect", "hpc-log").succeeded().out())
        .containsPattern("predictor.parameters \\d+\\R");
    assertThat(Cli.run("inspect", FORMAT_1.resolve("image.policy")).succeeded().out())
        .containsPattern("network +image")
        .containsPattern("layout.capacity +\\[3,3]");
    assertThat(
            Cli.run(
                    "eval",
                    "pipelines",
                    "--policy",
                    FORMAT_1.resolve("pipeline.policy"),
                    "--set=eval.baselines=[]",
                    "--set=eval.episodes=1",
                    "--format=json")
                .results()
                .get(0)
                .get("missRate")
                .getAsDouble())
        .isCloseTo(0.021666666666666667, within(1e-9));
  }

  @Test
  void aFormat1RunResumes() throws IOException {
    for (String file : List.of("config.yaml", "metrics.csv", "run.checkpoint")) {
      Files.copy(FORMAT_1.resolve(file), folder.resolve(file));
    }
    Cli.run("train", "--resume", folder).succeeded();
    List<String> rows = Files.readAllLines(folder.resolve("metrics.csv"));
    assertThat(rows)
        .hasSize(1 + 40)
        .startsWith(Files.readAllLines(FORMAT_1.resolve("metrics.csv")).toArray(String[]::new));

    // Processors round differently, so the end is compared by its score and not by its bits.
    assertThat(PolicyFile.read(folder.resolve("last.policy")).origin().validationScore())
        .isCloseTo(4.6895065, withinPercentage(5));
  }

  @Test
  void everyCutAndEveryFlippedByteIsRefused() throws IOException {
    byte[] whole = Files.readAllBytes(FORMAT_1.resolve("last.policy"));
    for (int at = 0; at < whole.length; at++) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 1;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
        assertThatThrownBy(() -> PolicyFile.read(damaged, "p"))
            .isInstanceOf(InputException.class)
            .hasMessageContaining(at < 8 ? "not a Slotwise policy" : "cut short or corrupt");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "last | \"hidden\":[8] | \"hidden\":[2000000000] | absurd layer sizes",
        "last | \"hidden\":[8] | \"hidden\":[9] | parameters and holds",
        "last | \"slots\":10 | \"slots\":2000000000 | absurd",
        "image | \"capacity\":[3,3] | \"capacity\":[2000000000,3] | absurd size",
        "last | \"scorer\": | \"other\": | no layout out of [image, scorer",
        "last | \"tickScale\":20 | \"tickScale\":0 | absurd size",
        "last | \"hidden\": | \"featureVersion\":2,\"hidden\": | version 2 of the scorer layout's features",
        "pipeline | \"hidden\": | \"featureVersion\":0,\"hidden\": | this release computes version 1"
      })
  void aWellFormedFileThatLiesIsRefused(String name, String truth, String lie, String message) {
    Cli.run("inspect", rewritten(name, 1, header -> header.replace(truth, lie)))
        .refused("p.policy", message);
  }

  @ParameterizedTest
  @CsvSource({"last", "image", "pipeline"})
  void aFormat1PolicyIsWrittenAgainByteForByte(String name) {
    Path original = FORMAT_1.resolve(name + ".policy");
    PolicyFile.write(PolicyFile.read(original), folder.resolve("copy.policy"));
    assertThat(folder.resolve("copy.policy")).hasSameBinaryContentAs(original);
  }

  @Test
  void aNewerFormatIsRefused() {
    Cli.run("inspect", rewritten("last", 999, header -> header))
        .refused("has format 999", "Upgrade Slotwise");
  }

  private Path rewritten(String name, int version, UnaryOperator<String> edit) {
    Path file = folder.resolve("p.policy");
    var format = new DataFormat("policy", "SLOTWPOL", version);
    return format.read(
        FORMAT_1.resolve(name + ".policy"),
        JsonObject.class,
        (header, arrays) -> {
          format.write(file, JsonParser.parseString(edit.apply(header.toString())), arrays);
          return file;
        });
  }
}
