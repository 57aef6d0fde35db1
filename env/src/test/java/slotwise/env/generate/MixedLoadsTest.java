package slotwise.env.generate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import slotwise.env.cluster.Paper;
import slotwise.env.workload.Jobset;

class MixedLoadsTest {
  private final GeneratedWorkloads single =
      new GeneratedWorkloads(Paper.JOBS, 2, 0.5, 201, 201, 6, 3, 0, TrainingLoads.AS_TESTED);
  private final GeneratedWorkloads mixed =
      new GeneratedWorkloads(
          Paper.JOBS, 2, 0.5, 201, 201, 6, 3, 0, new TrainingLoads(List.of(0.05, 1.0), 1, 1));

  @Test
  void trainingAndValidationTakeTheRatesInTurn() {
    List<Jobset> training = IntStream.range(0, 6).mapToObj(i -> mixed.training(1, 0, i)).toList();
    for (List<Jobset> part : List.of(training, mixed.validation())) {
      assertThat(part.stream().map(jobs -> jobs.size() == 200))
          .containsExactly(false, true, false, true, false, true);
      assertThat(part.get(0).size()).isBetween(1, 30);
    }
  }

  @Test
  void updatesOfOneJobsetEachStillSeeEveryRate() {
    assertThat(mixed.training(1, 1, 0).size()).isEqualTo(200);
  }

  @Test
  void theTestKeepsItsRateButTheFingerprintDiffers() {
    assertThat(mixed.test().stream().map(Jobset::size).toList())
        .isEqualTo(single.test().stream().map(Jobset::size).toList());
    assertThat(mixed.fingerprint()).isNotEqualTo(single.fingerprint());
  }
}
