package slotwise.train.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.env.hpc.LogWorkloads;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.log.JobLog;
import slotwise.env.log.LoggedJob;
import slotwise.env.log.Resource;
import slotwise.eval.hpc.Calibration;

class PredictorTrainingTest {

  /**
   * One user's jobs look alike but for a label. Those labelled "short" end soon four times in five.
   */
  private static PreparedLog log(BiConsumer<LoggedJob, String> label, long seed) {
    var random = new SplittableRandom(seed);
    List<LoggedJob> rows = new ArrayList<>();
    for (int row = 0; row < 20_000; row++) {
      boolean isShort = random.nextBoolean();
      var job = new LoggedJob();
      job.id = Integer.toString(row);
      job.user = "ann";
      job.submit = 600.0 * row;
      job.cpu = 1;
      job.estimate = 7_200;
      job.runTime = isShort && random.nextInt(5) > 0 ? 30 : 3_000;
      label.accept(job, isShort ? "short" : "long");
      rows.add(job);
    }
    return PreparedLog.of(
        JobLog.of("log", 16, rows),
        Map.of(Resource.CPU, 16),
        PreparedLog.Estimates.USER,
        PreparedLog.TooLarge.REFUSE);
  }

  @Test
  void whatIsLearnedFromNamesHoldsOnAnotherLogAndForAccounts() {
    Predictor predictor =
        PredictorTraining.train(
            new LogWorkloads(List.of(log((job, label) -> job.name = label, 1)), 2_000), 1);

    for (PreparedLog unseen :
        List.of(
            log((job, label) -> job.name = label + "er", 2),
            log((job, label) -> job.account = label, 3))) {
      Calibration calibration = Calibration.of(predictor, unseen.cluster(), unseen.jobs());

      assertThat(calibration.meanError()).isLessThan(0.1);
      assertThat(
              calibration.groups().stream()
                  .filter(group -> group.toPercent() <= 20 || group.fromPercent() >= 60)
                  .mapToInt(Calibration.Group::jobs)
                  .sum())
          .isGreaterThan(16_000);
    }
  }
}
