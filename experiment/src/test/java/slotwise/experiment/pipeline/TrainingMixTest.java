package slotwise.experiment.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Test;
import slotwise.env.pipeline.PacedLayout;
import slotwise.env.pipeline.RequestWorkloads;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.ScalingSimulator;
import slotwise.env.pipeline.TrainingMix;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.ConfigLoader;

class TrainingMixTest {
  private static final Config BUNDLED =
      new ConfigLoader(List.of(PipelineKeys.SCHEMA)).load("pipelines");

  @Test
  void episodesScaleInstancesAndRateTogether() {
    PipelineExperiment experiment =
        experiment(
            "train.instanceFactors=1,4",
            "train.rateFactors=2",
            "train.window=4000",
            "stages.QA.instances=3",
            "workload.requests=4000");
    ScalingSimulator simulator = ScalingSimulator.of(experiment.spec(), experiment.layout()).get();
    for (int index = 0; index < 3; index++) {
      int factor = index == 1 ? 4 : 1;
      Requests episode = experiment.workloads().training(1, 0, index);
      simulator.reset(episode);
      assertThat(episode.size()).isEqualTo(4000 * factor);
      assertThat(Requests.rate(List.of(episode))).isCloseTo(100 * factor, withinPercentage(5));
      assertThat(simulator.state().spec().instances()).isEqualTo(7 * factor);
    }
  }

  @Test
  void validationCoversTheMixAndTheTestDoesNot() {
    RequestWorkloads workloads =
        experiment(
                "train.instanceFactors=1,2,1",
                "train.rateFactors=1,8",
                "train.validationRequests=36000")
            .workloads();
    List<Requests> validation = workloads.validation();
    assertThat(validation).extracting(Requests::instanceFactor).containsExactly(1, 1, 1, 2, 2, 2);
    for (int at = 0; at < 6; at++) {
      assertThat(Requests.rate(validation.subList(at, at + 1)))
          .isCloseTo(50 * Math.sqrt(2) * (1 << at % 3) * (1 + at / 3), withinPercentage(5));
    }
    assertThat(workloads.test()).allMatch(episode -> episode.instanceFactor() == 1);
    assertThat(Requests.rate(workloads.test())).isCloseTo(50, withinPercentage(2));
  }

  @Test
  void aUsersOwnSystemIsTrainedForAsItIs() {
    assertThat(experiment("train.seed=2").workloads().mix().instanceFactors()).contains(1, 6);
    PipelineExperiment own = experiment("stages.QA.instances=6");
    assertThat(own.workloads().mix()).isEqualTo(TrainingMix.AROUND_THE_CONFIG);
    assertThat(own.layout()).isEqualTo(new PacedLayout());
  }

  private static PipelineExperiment experiment(String... assignments) {
    return new PipelineKind().experiment(BUNDLED.with(assignments));
  }
}
