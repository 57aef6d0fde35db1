package slotwise.train.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import slotwise.env.hpc.LogWorkloads;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.log.JobLog;
import slotwise.env.log.LoggedJob;
import slotwise.env.log.Resource;
import slotwise.env.workload.DataSplit;
import slotwise.env.workload.Jobset;

class BusyWindowsTest {
  private static final int JOBS = 1_000;
  private static final int BURST = 200;
  private static final int BURST_JOBS = 10;

  /** Each job takes the whole cluster for 100 seconds, and only those of one burst ever wait. */
  private static BusyWindows windows() {
    List<LoggedJob> rows = new ArrayList<>();
    for (int row = 0; row < JOBS; row++) {
      var job = new LoggedJob();
      job.id = Integer.toString(row);
      job.submit = 200.0 * (row >= BURST && row < BURST + BURST_JOBS ? BURST : row);
      job.cpu = 1;
      job.runTime = 100;
      rows.add(job);
    }
    PreparedLog log =
        PreparedLog.of(
            JobLog.of("log", 1, rows),
            Map.of(Resource.CPU, 1),
            PreparedLog.Estimates.EXACT,
            PreparedLog.TooLarge.REFUSE);
    return new BusyWindows(new LogWorkloads(List.of(log), BURST_JOBS));
  }

  @Test
  void aBurstIsDrawnMoreOftenThanQuietJobsAndNoneComesFromAfterTheTrainingPart() {
    BusyWindows windows = windows();
    Map<Integer, Long> draws =
        IntStream.range(0, 50_000)
            .mapToObj(index -> Integer.valueOf(windows.training(1, 0, index).jobId(0)))
            .collect(Collectors.groupingBy(first -> first, Collectors.counting()));

    // The burst's window costs 55 against 10, and 5.5 to the power of 0.7 is 3.3.
    assertThat((double) draws.get(BURST) / (50_000.0 / draws.size())).isBetween(2.6, 3.8);
    assertThat(Collections.max(draws.keySet())).isEqualTo(DataSplit.trainingEnd(JOBS) - BURST_JOBS);
  }

  @Test
  void aWindowsPastHoldsOnlyEarlierJobs() {
    BusyWindows windows = windows();
    Jobset whole = windows.logs().wholeOf(windows.training(1, 0, 0));
    IntFunction<Long> past =
        from ->
            IntStream.range(0, 20)
                .mapToLong(
                    seed ->
                        windows.longestWaitBefore(
                            whole.slice(from, from + BURST_JOBS), new SplittableRandom(seed)))
                .max()
                .orElseThrow();

    assertThat(past.apply(BURST - 1)).isZero();
    assertThat(past.apply(BURST + 20)).isEqualTo(900);
  }
}
