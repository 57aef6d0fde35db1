package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.experiment.Configs;
import slotwise.experiment.Training;
import slotwise.experiment.config.Config;

/** What is refused for having no effect, and what must not be. KeyEffectTest covers every key. */
class UnusedKeysTest {
  private static final String JOBS = Path.of("../examples/jobs.csv").toAbsolutePath().toString();
  private static final String QUICK =
      "--set=train.iterations=1 --set=train.validationJobs=50 --set=eval.jobsets=2 --set=eval.baselines=sjf";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "train deeprm --workload JOBS --set workload.load=0.5 | workload.load is 0.5, but it would have no effect",
        "train deeprm --workload JOBS --set workload.arrivalRate=0.7 | these come from a file",
        "train deeprm --workload JOBS --set workload.file=other.csv | both give workload.file",
        "train deeprm --seed 2 --set train.seed=3 | both give train.seed",
        "train deeprm --from deeprm --set network.hidden=5 | training starts from a policy",
        "train deeprm --from deeprm --set network.initialisation=paper | training starts from a policy",
        "sweep deeprm --vary workload.load=0.5,0.50 | the same config",
        "sweep deeprm --vary network.hidden=8,[8] | twice",
        "sweep deeprm --vary diego.containers=1,2 | the rule diego is not run",
        "sweep deeprm --vary network.type=scorer,image --vary network.masked=true,false | network.type is scorer",
        "sweep deeprm --vary workload.load=0.5,0.6 --set network.masked=false | network.type is scorer",
      })
  void isRefusedBeforeAFolderIsMade(String command, String message) {
    run(command).refused(message);
    assertThat(folder).isEmptyDirectory();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "eval deeprm --workload JOBS --set workload.load=0.5 | these come from a file",
        "eval deeprm --set train.iterations=5 | this command trains nothing",
        "eval hpc-log --set eval.baselines=easy --set cluster.guardHours=3 | no policy is run",
        "inspect JOBS --set eval.part=all | inspect only reads the file",
        "inspect deeprm --set cluster.slots=3 | how to read a workload",
      })
  void isRefusedByACommandThatTrainsNothing(String command, String message) {
    Cli.run(words(command).toArray()).refused(message);
  }

  @Test
  void aSweepsFixedKeyNeedOnlyServeSomeCells() {
    run("sweep deeprm --seeds 1 --vary network.type=scorer,image --set network.masked=false "
            + QUICK)
        .succeeded();
  }

  @Test
  void aSweepMayVaryTheSeedAlone() {
    run("sweep deeprm --seeds 2 " + QUICK).succeeded();
    assertThat(folder.resolve("out").toFile().list()).contains("seed=1", "seed=2", "report.html");
  }

  @Test
  void aFileMayHoldKeysThatOnlyAnotherCommandUses() throws IOException {
    Path mine =
        Files.writeString(
            folder.resolve("mine.yaml"),
            "train.iterations: 5\ndiego.containers: 9\neval: {jobsets: 2, baselines: sjf}");

    Cli.run("eval", mine).succeeded();
  }

  @Test
  void aRunsConfigOpensWholeButAKeyEditedInVainInACopyIsRefused() throws IOException {
    String saved =
        Configs.load("machines").with("workload.file=" + JOBS, "eval.baselines=sjf").toYaml();
    String edited = saved.replace("  load: 0.9", "  load: 0.55");
    Training training = new Training();

    training.check(Configs.load(Files.writeString(folder.resolve("config.yaml"), edited)));
    training.check(Configs.load(Files.writeString(folder.resolve("copy.yaml"), saved)));
    Config copy = Configs.load(Files.writeString(folder.resolve("copy.yaml"), edited));
    assertThatThrownBy(() -> training.check(copy))
        .hasMessageContainingAll("copy.yaml, line", "workload.load is 0.55");
  }

  @Test
  void aSavedConfigHasEachSectionOnce() {
    assertThat(Configs.load("pipelines").with("stages.QA.instances=2").toYaml())
        .containsOnlyOnce("stages:")
        .contains("QA.instances: 2");
  }

  @Test
  void aliasesThatStandForMillionsOfKeysAreRefused() {
    Cli.run("eval", "src/test/resources/aliases.yaml").refused("far too large for a config");
  }

  private Cli run(String command) {
    return Cli.run(
        Stream.concat(words(command), Stream.of("--out", folder.resolve("out"))).toArray());
  }

  private static Stream<String> words(String command) {
    return Stream.of(command.split(" ", -1)).map(word -> word.replace("JOBS", JOBS));
  }
}
