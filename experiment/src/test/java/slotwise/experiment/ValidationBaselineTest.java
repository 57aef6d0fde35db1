package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.file.SavedPolicy;
import slotwise.eval.Workers;
import slotwise.experiment.config.Config;
import slotwise.experiment.kind.Experiment;

class ValidationBaselineTest {
  @TempDir Path folder;

  /** A baseline means something only if a rule is scored exactly as the policy is. */
  @ParameterizedTest
  @CsvSource({
    "deeprm, train.validationJobs=300 eval.jobsets=2 eval.baselines=sjf",
    "pipelines, 'train.validationRequests=600 workload.requests=200 eval.episodes=1 workload.arrivalRate=90 train.instanceFactors=1,2 eval.baselines=greedy'"
  })
  void ruleIsScoredAsThePolicyIs(String base, String settings) throws IOException {
    Config config =
        Configs.load(base)
            .with(settings.split(" ", -1))
            .with("train.iterations=0", "network.selection=argmax");

    TrainingResult run = new Training().start(config, folder.resolve("run"));

    assertThat(scoreAsARule(run.bestPolicy(), Kinds.of(config).experiment(config)))
        .isCloseTo(run.best().score(), withinPercentage(0.001));
  }

  private static <S> double scoreAsARule(SavedPolicy policy, Experiment<S, ?, ?, ?> experiment) {
    try (var workers = new Workers(1)) {
      return ValidationBaseline.of(
              experiment, List.of(experiment.learned("policy", policy)), Optional.empty(), workers)
          .orElseThrow()
          .score();
    }
  }
}
