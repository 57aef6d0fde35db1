package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the README and the walk-throughs tell a reader to type works in the unpacked archive. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Drives the POSIX launcher")
class ManualIT {
  @TempDir Path folder;

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @ValueSource(
      strings = {
        "README.md",
        "docs/researcher.md",
        "docs/operator.md",
        "docs/objectives.md",
        "docs/java.md",
        "docs/embedding.md",
        "docs/extending.md"
      })
  void thePagesCommandsAndProgramsRun(String page) throws Exception {
    Installation.requireProgram("bash");
    String markdown = Files.readString(Installation.HOME.resolve(page));

    assertThat(new ManualPage(folder).follow(markdown)).isPositive();
  }

  @Test
  void aProgramOnAPageGetsShortenedConfigs() throws Exception {
    new ManualPage(folder)
        .follow(
            """
            ```java
            import java.nio.file.*;
            public class Save {
              public static void main(String[] arguments) throws Exception {
                Files.writeString(Path.of("seen"), slotwise.experiment.Configs.load("machines").toYaml());
              }
            }
            ```
            """);

    assertThat(folder.resolve("seen")).content().contains(" iterations: 4\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      value = {
        "sh @ slotwise inspect absent.policy | head @ absent.policy",
        "sh @ slotwsie train deeprm @ does not know",
        "shell @ slotwise train deeprm @ The language",
        "java @ public class A { Absent field; } @ Absent",
        "java @ public class A { public static void main(String[] a) { a[0] = null; } } @ Index"
      })
  void aMistakeInAPageIsCaught(String language, String code, String message) {
    Installation.requireProgram("bash");
    String markdown = "```" + language + "\n" + code + "\n```";

    assertThatThrownBy(() -> new ManualPage(folder).follow(markdown))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining(message);
  }
}
