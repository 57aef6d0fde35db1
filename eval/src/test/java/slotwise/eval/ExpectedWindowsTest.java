package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.io.Timestamps;
import slotwise.env.log.LogOptions;
import slotwise.env.log.LogReader;
import slotwise.env.workload.Jobset;
import slotwise.eval.jobs.JobMetrics;

/** The rules give the figures that an independent simulator gives on windows of real logs. */
class ExpectedWindowsTest {
  private static final int WINDOW = 1_024;

  // The Lublin log has no estimates, and the other simulator tells its rules the true run times.
  @ParameterizedTest
  @CsvSource({"lublin_256, lublin_256.swf, EXACT", "HPC2N, HPC2N-2002-2.2-cln.swf.gz, USER"})
  void everyRuleMatchesOnEveryWindow(String trace, String file, PreparedLog.Estimates estimates)
      throws IOException {
    var options =
        new LogOptions(
            LogOptions.Format.SWF,
            LogOptions.Processors.LARGER,
            Timestamps.Order.AUTO,
            Optional.empty(),
            List.of(),
            Map.of());
    PreparedLog replay =
        LogFixtures.replay(LogReader.read(LogFixtures.realLog(file), options), estimates);
    List<String> rows =
        Files.readAllLines(LogFixtures.realLog("expected-windows.csv")).stream()
            .filter(row -> row.startsWith(trace))
            .toList();

    assertThat(rows).hasSize(180);
    for (String row : rows) {
      String[] cells = row.split(",", -1);
      int from = Integer.parseInt(cells[2]);
      Jobset window = replay.jobs().slice(from, from + WINDOW);
      String name =
          cells[5].toLowerCase(Locale.ROOT) + (cells[6].equals("none") ? "" : "-" + cells[6]);
      Schedule schedule =
          LogFixtures.play(
              LogRules.named(name, replay.cluster(), replay.scale(), GuardSetting.AUTO).policies(),
              replay.cluster(),
              window);
      JobMetrics metrics = JobMetrics.of(List.of(schedule), replay.cluster());

      assertThat(window.jobId(0) + "," + window.jobId(WINDOW - 1))
          .isEqualTo(cells[3] + "," + cells[4]);
      assertThat(metrics.meanBoundedSlowdown())
          .as(row)
          .isCloseTo(Double.parseDouble(cells[7]), within(1e-6));
      assertThat(metrics.maxWait()).as(row).isEqualTo(Long.parseLong(cells[8]));
    }
  }
}
