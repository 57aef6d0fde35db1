package slotwise.eval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.io.Timestamps;
import slotwise.env.log.BusyLog;
import slotwise.env.log.LogOptions;
import slotwise.env.log.LogReader;
import slotwise.eval.jobs.JobMetrics;

/**
 * The log rules agree with {@link TextbookScheduler} on a generated log, on every machine. Where
 * the real logs are present, that scheduler is itself held to the figures of an independent
 * simulator.
 */
class TextbookRulesTest {
  private static final int WINDOW = 1_024;

  @Test
  void everyRuleStartsEveryJobOfAGeneratedLogWhenTheTextbookDoes(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("jobs.swf"), new BusyLog(WINDOW).swf());
    var options =
        new LogOptions(
            LogOptions.Format.SWF,
            LogOptions.Processors.LARGER,
            Timestamps.Order.AUTO,
            Optional.empty(),
            List.of(),
            Map.of());
    PreparedLog log = LogFixtures.replay(LogReader.read(file, options));
    List<TextbookScheduler.Entry> jobs = TextbookScheduler.read(file);
    var slowdowns = new ArrayList<Double>();

    for (String order : LogFixtures.PRIORITIES) {
      for (String backfilling : List.of("none", "firstfit", "easy")) {
        String name = backfilling.equals("none") ? order : order + "-" + backfilling;
        var expected = new TextbookScheduler(jobs, BusyLog.PROCESSORS, order, backfilling);
        Schedule schedule =
            LogFixtures.play(
                LogRules.named(name, log.cluster(), log.scale(), GuardSetting.AUTO).policies(),
                log.cluster(),
                log.jobs());
        JobMetrics metrics = JobMetrics.of(List.of(schedule), log.cluster());

        assertThat(
                IntStream.range(0, WINDOW)
                    .mapToLong(job -> schedule.start(job) - log.jobs().arrival(job))
                    .toArray())
            .as(name)
            .containsExactly(jobs.stream().mapToLong(expected::waitOf).toArray());
        assertThat(metrics.meanBoundedSlowdown())
            .as(name)
            .isCloseTo(expected.meanBoundedSlowdown(), within(1e-6));
        assertThat(metrics.maxWait()).as(name).isEqualTo(expected.maxWait());
        slowdowns.add(expected.meanBoundedSlowdown());
      }
    }
    assertThat(slowdowns).as("The log tells the rules apart").doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"lublin_256, lublin_256.swf, 256", "HPC2N, HPC2N-2002-2.2-cln.swf.gz, 240"})
  void theTextbookGivesTheIndependentFiguresOnRealLogs(String trace, String file, int processors)
      throws IOException {
    List<TextbookScheduler.Entry> jobs = TextbookScheduler.read(LogFixtures.realLog(file));
    List<String> rows =
        Files.readAllLines(LogFixtures.realLog("expected-windows.csv")).stream()
            .filter(row -> row.startsWith(trace))
            .toList();

    assertThat(rows).hasSize(180);
    for (String row : rows) {
      String[] cells = row.toLowerCase(Locale.ROOT).split(",", -1);
      int from = Integer.parseInt(cells[2]);
      var textbook =
          new TextbookScheduler(jobs.subList(from, from + WINDOW), processors, cells[5], cells[6]);

      assertThat(textbook.meanBoundedSlowdown())
          .as(row)
          .isCloseTo(Double.parseDouble(cells[7]), within(1e-6));
      assertThat(textbook.maxWait()).as(row).isEqualTo(Long.parseLong(cells[8]));
    }
  }
}
