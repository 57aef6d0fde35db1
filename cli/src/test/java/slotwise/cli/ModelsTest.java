package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.experiment.Policies;

/** The pretrained policies score what docs/models.md says. */
class ModelsTest {
  static List<String> models() {
    return Policies.pretrained();
  }

  @Test
  void everyModelIsKnownByItsName() {
    assertThat(new File("../models").list())
        .containsExactlyInAnyOrderElementsOf(
            models().stream().map(name -> name + ".policy").toList());
  }

  @ParameterizedTest
  @MethodSource("models")
  void theDocumentedScoreHolds(String name) throws IOException {
    String row =
        Files.readAllLines(Path.of("../docs/models.md")).stream()
            .filter(line -> line.startsWith("| `" + name + "` |"))
            .findFirst()
            .orElseThrow();
    String[] cells = row.replace("`", "").split("\\s*\\|\\s*", -1);
    JsonObject result =
        Cli.run("eval", name, "--policy", name, "--set=eval.baselines=[]", "--format=json")
            .results()
            .get(0);
    assertThat(result.get(cells[3]).getAsDouble())
        .isCloseTo(Double.parseDouble(cells[4]), within(0.0005));
  }
}
