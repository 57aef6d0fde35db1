package slotwise.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.env.Prerequisites;

@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Drives the POSIX launcher")
class ArchiveIT {
  private static final String TRAIN =
      "train deeprm --out run --set train.iterations=20 --set train.validateEvery=10 --set eval.jobsets=20";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"this JDK", "JDK25_HOME"})
  void itTrainsEvaluatesAndExportsWithOneWarningAtMost(String which) throws Exception {
    String jdk = which.equals("this JDK") ? System.getProperty("java.home") : System.getenv(which);
    Prerequisites.require(jdk != null, which);
    for (String command :
        List.of(
            TRAIN,
            "eval deeprm --policy deeprm --policy run/best.policy --set eval.jobsets=20 --set eval.baselines=sjf",
            "eval machines --policy machines --set eval.jobsets=2 --set eval.baselines=sjf-best-fit",
            "export deeprm-paper --out p.onnx")) {
      Cli done =
          Installation.start(folder, Installation.slotwise(command), jdk, "").finish().succeeded();
      assertThat(
              done.err()
                  .lines()
                  .filter(
                      line ->
                          !line.matches(
                              "Training in .*|The best rule in validation .*|.* s so far.|The report is in run.report.html|\\d+% \\[.*")))
          .containsExactlyElementsOf(
              command.startsWith("export")
                  ? List.of()
                  : List.of("WARNING: Using incubator modules: jdk.incubator.vector"));
      assertThat(
              done.out().contains("beats the best baseline")
                  || done.out().contains("loses to")
                  || done.out().contains("No clear difference")
                  || command.startsWith("export"))
          .as(done.out())
          .isTrue();
    }
    assertThat(folder.resolve("p.onnx")).isNotEmptyFile();
  }

  @Test
  void itHoldsCompletionAndModelsButNoCloudSimOrSpark() throws Exception {
    Installation.requireProgram("bash");
    String complete =
        "source \"$0\"; COMP_WORDS=(slotwise train --res); COMP_CWORD=2; COMP_LINE='slotwise train --res'; _complete_slotwise; echo \"${COMPREPLY[@]}\"";
    Path script = Installation.HOME.resolve("completion/slotwise-completion.bash");
    assertThat(
            Installation.start(folder, List.of("bash", "-c", complete, script.toString()))
                .finish()
                .out())
        .contains("--resume");
    try (Stream<Path> files = Files.walk(Installation.HOME)) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .contains("deeprm.policy", "deeprm.yaml", "slotwise.cmd")
          .noneMatch(name -> name.matches("(?i).*(cloudsim|spark).*"));
    }
  }

  @Test
  void theNoticesGiveALicenceForEveryJarOfOthers() throws IOException {
    String notices = Files.readString(Installation.HOME.resolve("THIRD-PARTY.txt"));
    List<MatchResult> entries =
        Pattern.compile("(?m)^(\\S+)\\R +Licence: (.+)").matcher(notices).results().toList();
    List<Path> jars = jarsOfOthers();

    assertThat(jars).isNotEmpty();
    for (Path jar : jars) {
      String name = jar.getFileName().toString();
      assertThat(entries)
          .as(name)
          .anyMatch(entry -> name.matches(Pattern.quote(entry.group(1)) + "(-\\D.*)?\\.jar"));
    }
    assertThat(entries)
        .as("A new kind of licence needs its text in the archive")
        .allMatch(entry -> entry.group(2).matches(".*(Apache|BSD|MIT).*"));
    for (String licence : List.of("Apache-2.0", "BSD-3-Clause", "MIT")) {
      assertThat(Installation.HOME.resolve("licenses/" + licence + ".txt"))
          .content()
          .containsIgnoringCase("warranties")
          .doesNotContain("${");
    }
  }

  @Test
  void everyJarsOwnLicenceAndNoticeAreUnpacked() throws IOException {
    var texts = new HashSet<String>();
    try (Stream<Path> files = Files.walk(Installation.HOME.resolve("licenses"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        texts.add(Files.readString(file, ISO_8859_1));
      }
    }
    for (Path jar : jarsOfOthers()) {
      try (var zip = new ZipFile(jar.toFile())) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          if (entry.getName().matches("(?i)(.*/)?(licen[cs]e|notice)(\\.txt|\\.md)?")) {
            String text = new String(zip.getInputStream(entry).readAllBytes(), ISO_8859_1);
            assertThat(texts.contains(text)).as("%s of %s", entry, jar.getFileName()).isTrue();
          }
        }
      }
    }
  }

  @Test
  void noLinkIsDeadInTheArchive() throws IOException {
    assertThat(MarkdownLinks.dead(Installation.HOME)).isEmpty();
  }

  @Test
  void noLinkIsDeadInTheCheckout() throws IOException {
    assertThat(MarkdownLinks.dead(Path.of(".."))).isEmpty();
  }

  private static List<Path> jarsOfOthers() throws IOException {
    try (Stream<Path> jars = Files.list(Installation.HOME.resolve("lib"))) {
      return jars.filter(jar -> !jar.getFileName().toString().startsWith("slotwise-")).toList();
    }
  }

  @Test
  void tensorBoardReadsTheMetrics() throws Exception {
    Installation.requireProgram("tensorboard");
    Installation.start(folder, Installation.slotwise(TRAIN + " --set eval.baselines=sjf"))
        .finish()
        .succeeded();
    Cli inspected =
        Installation.start(
                folder,
                List.of("tensorboard", "--inspect", "--logdir", "run", "--tag", "validationScore"))
            .finish()
            .succeeded();
    assertThat(inspected.out())
        .containsPattern("first_step +10\\s+last_step +20[\\s\\S]*num_steps +2\\s");
  }
}
