package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Maven builds and runs the archive's example project, outside the checkout, as a user would. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Needs symbolic links")
class LibraryIT {
  private static final Path INSTALLED = Path.of(System.getProperty("installed"), "slotwise");
  private static final List<Path> LINKS = new ArrayList<>();

  @TempDir static Path folder;
  @TempDir static Path repository;

  @BeforeAll
  static void buildAndRun() throws Exception {
    // Slotwise comes from this build's install, and the rest from what Maven has downloaded before.
    LINKS.add(Files.createSymbolicLink(repository.resolve("slotwise"), INSTALLED));
    try (Stream<Path> groups = Files.list(Path.of(System.getProperty("downloaded")))) {
      for (Path group : groups.filter(group -> !group.endsWith("slotwise")).toList()) {
        LINKS.add(Files.createSymbolicLink(repository.resolve(group.getFileName()), group));
      }
    }
    Installation.copy("examples/library", folder);
    Cli built =
        Installation.start(
                folder.resolve("library"),
                List.of(
                    System.getProperty("maven"),
                    "--batch-mode",
                    "-Dmaven.repo.local=" + repository,
                    "-Dexec.outputFile=" + folder.resolve("output.txt"),
                    "-Dmdep.outputFile=" + folder.resolve("classpath.txt"),
                    "compile",
                    "exec:exec",
                    "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"))
            .finish();
    Path output = folder.resolve("output.txt");
    assertThat(built.exit())
        .as("%s%s", built.out(), Files.exists(output) ? Files.readString(output) : built.err())
        .isZero();
  }

  /** JUnit would warn about each link that it finds in a temporary folder. */
  @AfterAll
  static void unlink() throws IOException {
    for (Path link : LINKS) {
      Files.delete(link);
    }
  }

  @Test
  void itTrainsEvaluatesAndEmbedsWhileTheLibraryPrintsNothing() {
    assertThat(folder.resolve("output.txt"))
        .content()
        .matches(
            """
            WARNING: Using incubator modules: jdk.incubator.vector
            (Iteration \\d+
            )+(\\S+ +mean slowdown \\d+[.,]\\d\\d
            )+Start job [12] at tick 0
            """)
        .contains("Iteration 200\n", "\nlearned ", "\nsmallest-area ", "\nsjf ");
  }

  @Test
  void itGetsTheVersionsThatTheArchiveHasAndNoLogger() throws IOException {
    String classPath = Files.readString(folder.resolve("classpath.txt"));

    assertThat(classPath).contains("tribuo-util-onnx").doesNotContain("slf4j-nop", "picocli");
    for (String jar : classPath.split(File.pathSeparator, -1)) {
      assertThat(Installation.HOME.resolve("lib").resolve(Path.of(jar).getFileName())).exists();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"env", "agent", "eval", "train", "experiment", "report"})
  void aLibraryModuleHasSourceAndJavadocJars(String module) throws IOException {
    assertThat(entries(module, "sources")).anyMatch(name -> name.endsWith(".java"));
    assertThat(entries(module, "javadoc")).anyMatch(name -> name.endsWith("package-summary.html"));
  }

  private static List<String> entries(String module, String classifier) throws IOException {
    String jar =
        "slotwise-%s-%s-%s.jar"
            .formatted(module, System.getProperty("slotwiseVersion"), classifier);
    try (var zip = new ZipFile(Path.of("..", module, "target", jar).toFile())) {
      return zip.stream().map(ZipEntry::getName).toList();
    }
  }
}
