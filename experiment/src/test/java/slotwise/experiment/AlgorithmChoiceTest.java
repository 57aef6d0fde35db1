package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.env.InputException;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.train.algorithm.AlgorithmName;

/** How train.algorithm and train.perturbation choose the algorithm. */
class AlgorithmChoiceTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "deeprm, train.seed=1, REINFORCE, 0.05",
    "pipelines, train.seed=1, REINFORCE, 0.05",
    "hpc-log, train.seed=1, EVOLUTION, 0.16",
    "deeprm, train.algorithm=evolution, EVOLUTION, 0.05",
    "hpc-log, train.algorithm=reinforce, REINFORCE, 0.16",
    "deeprm, train.perturbation=0.2, EVOLUTION, 0.2",
    "hpc-log, train.perturbation=0, REINFORCE, 0.16",
    "deeprm, train.algorithm=reinforce train.perturbation=0.2, REINFORCE, 0.2",
    "hpc-log, train.perturbation=0 train.algorithm=imitation, IMITATION, 0"
  })
  void nameDecidesAndAPerturbationAloneImpliesOne(
      String base, String assignments, AlgorithmName algorithm, double perturbation)
      throws IOException {
    Config set = Configs.load(base).with(assignments.split(" "));
    Config file = load("base: " + base + "\n" + assignments.replace(' ', '\n').replace("=", ": "));

    for (Config config : List.of(set, file, load(set.toYaml()))) {
      assertThat(TrainingKeys.read(config).algorithm()).isEqualTo(algorithm);
      assertThat(TrainingKeys.read(config).perturbation()).isEqualTo(perturbation);
    }
  }

  @Test
  void typedPerturbationLeavesTheAlgorithmAlone() {
    Config config = Configs.load("deeprm").with(TrainingKeys.PERTURBATION, 0.2);

    assertThat(config.get(TrainingKeys.ALGORITHM)).isEqualTo(AlgorithmName.REINFORCE);
  }

  @Test
  void evolutionWithoutAStepIsRefused() {
    Config config =
        Configs.load("deeprm").with("train.algorithm=evolution", "train.perturbation=0");

    assertThatThrownBy(() -> TrainingKeys.read(config))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("--set: train.perturbation is 0, but evolution strategies need");
  }

  /** A sweep goes on in its folder only if each saved config equals the planned one. */
  @ParameterizedTest
  @CsvSource({"deeprm, 0", "deeprm, 0.1", "hpc-log, 0", "hpc-log, 0.16", "pipelines, 0"})
  void savedConfigThatNamesNoAlgorithmMatchesItsPlan(String base, String perturbation)
      throws IOException {
    Config planned =
        load("base: " + base + "\ntrain.perturbation: 0.7")
            .withOption("--vary", List.of("train.perturbation=" + perturbation));
    Config saved =
        load(
            Configs.load(base)
                .toYaml()
                .replaceFirst("  algorithm: .*\n", "")
                .replaceFirst("perturbation: .*", "perturbation: " + perturbation));

    assertThat(planned.firstDifferenceIn(saved)).isEmpty();
    assertThat(saved.firstDifferenceIn(planned)).isEmpty();
  }

  private Config load(String yaml) throws IOException {
    return Configs.load(Files.writeString(folder.resolve("config.yaml"), yaml));
  }
}
