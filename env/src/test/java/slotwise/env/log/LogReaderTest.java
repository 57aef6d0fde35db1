package slotwise.env.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.env.InputException;
import slotwise.env.io.Timestamps;
import slotwise.env.log.LogOptions.Format;
import slotwise.env.log.LogOptions.Processors;

class LogReaderTest {
  private static final Path REAL_LOGS = Path.of("../../shared/data/logs");

  @TempDir private Path folder;

  private JobLog read(String text, LogOptions options) throws IOException {
    return LogReader.read(Files.writeString(folder.resolve("log"), text), options);
  }

  private JobLog read(String text) throws IOException {
    return read(text, LogOptions.AUTO);
  }

  private void refuses(String text, String... message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(message);
  }

  /** Id, user, seconds after the first job, run time, estimate, CPUs, MiB and GPUs. */
  private static List<String> jobsOf(JobLog log) {
    long first = log.jobs().get(0).arrival();
    return log.jobs().stream()
        .map(
            job ->
                Stream.of(
                        log.publicId(job),
                        job.owner().tenant(),
                        job.arrival() - first,
                        job.runTime(),
                        job.estimate(),
                        job.cpu(),
                        job.memory(),
                        job.gpu())
                    .map(Object::toString)
                    .collect(Collectors.joining(" ")))
        .toList();
  }

  private static LogOptions mapping(Map<LogField, String> columns) {
    Map<LogField, ColumnFormula> formulas = new EnumMap<>(LogField.class);
    columns.forEach((field, text) -> formulas.put(field, ColumnFormula.parse(text).orElseThrow()));
    return new LogOptions(
        Format.AUTO,
        Processors.REQUESTED,
        Timestamps.Order.AUTO,
        Optional.empty(),
        List.of(),
        formulas);
  }

  @Test
  void swfIsSortedAndEveryOtherRowIsCounted() throws IOException {
    JobLog log = read(LogSamples.SWF);

    assertThat(jobsOf(log))
        .containsExactly(
            "1 0 0 100 60 8.0 16.0 0.0", "3 0 50 30 0 2.0 0.0 0.0", "6 1 70 1 60 1.0 0.0 0.0");
    assertThat(log.skipped())
        .containsOnly(
            entry(SkipReason.NO_RUN_TIME, 1),
            entry(SkipReason.NO_PROCESSORS, 1),
            entry(SkipReason.NO_SUBMIT_TIME, 1));
    assertThat(log.statedProcessors()).hasValue(16);
    assertThat(log.jobsWithoutEstimate()).isEqualTo(1);
    assertThat(log.jobsOverEstimate()).isEqualTo(1);
    assertThat(log.offered(Resource.CPU)).hasValue(861 / 70.0);
  }

  @Test
  void sacctGivesCpusMemoryAndGpus() throws IOException {
    JobLog log = read(LogSamples.SACCT);

    assertThat(jobsOf(log))
        .containsExactly(
            "10 0 0 93600 172800 4.0 64000.0 1.0",
            "12_3 1 60 9 0 8.0 24000.0 0.0",
            "13 0 120 1810 1800 2048.0 16000.0 0.0");
    assertThat(log.skipped())
        .containsOnly(
            entry(SkipReason.JOB_STEP, 1),
            entry(SkipReason.ARRAY_RANGE, 1),
            entry(SkipReason.NEVER_STARTED, 1),
            entry(SkipReason.NOT_ENDED, 1),
            entry(SkipReason.NO_RUN_TIME, 1));
  }

  @Test
  void joinedSacctExportsCountEachJobOnce() throws IOException {
    JobLog log = read(LogSamples.SACCT + LogSamples.SACCT);

    assertThat(jobsOf(log)).isEqualTo(jobsOf(read(LogSamples.SACCT)));
    assertThat(log.rows()).isEqualTo(17);
  }

  @Test
  void aSeparatorMayStandInBothTheNameAndTheCommandLine() throws IOException {
    JobLog log =
        read(
            "JobID|JobName|Submit|Elapsed|NCPUS|SubmitLine\n1|a|b|2024-03-01T10:00:00|00:01:00|3|cat x | wc\n");

    assertThat(jobsOf(log)).containsExactly("1 0 0 60 0 3.0 0.0 0.0");
  }

  @Test
  void theUserNamesTheColumnsOfAFileWithoutAHeader() throws IOException {
    String[] parts = LogSamples.SACCT.split("\n", 2);
    var named =
        new LogOptions(
            Format.AUTO,
            Processors.REQUESTED,
            Timestamps.Order.AUTO,
            Optional.empty(),
            List.of(parts[0].split("\\|", -1)),
            Map.of());

    assertThat(jobsOf(read(parts[1], named))).isEqualTo(jobsOf(read(LogSamples.SACCT)));
    refuses(parts[1], "log.header");
  }

  @Test
  void columnsAreMappedAndMultipliedAndNamesAreNotKept() throws IOException {
    String text =
        "job,in,from,to,cards,share\nsecret-name,5000,9,29,2,250\nb,6000,,,1,1000\nc,7000,9,,1,1000\n";

    JobLog log =
        read(
            text,
            mapping(
                Map.of(
                    LogField.SUBMIT,
                    "in / 1000",
                    LogField.START,
                    "from",
                    LogField.END,
                    "to",
                    LogField.GPU,
                    "cards * share / 1000")));

    assertThat(jobsOf(log)).containsExactly("1 0 0 20 0 0.0 0.0 0.5");
    assertThat(log.jobs().get(0).arrival()).isEqualTo(5);
    assertThat(log.skipped())
        .containsOnly(entry(SkipReason.NEVER_STARTED, 1), entry(SkipReason.NOT_ENDED, 1));
  }

  static Stream<UnaryOperator<String>> waysToSave() {
    return Stream.of(
        text -> text.replace(',', ';'),
        text -> text.replace(',', '\t').replace("\n", "\r\n"),
        text -> "\uFEFFJobs in March\n\n" + text.replace("\n8", "\n,,,\n8"),
        text -> text.replace("submit_time", "Submit Time"),
        text -> text.replace("\n7", "\r\n7").replace("\n9", "\r9"),
        text -> text.replaceAll("2024-03-(\\d\\d)", "$1/03/2024"),
        text -> text.replaceAll("2024-03-(\\d\\d)", "3/$1/24").replace("22:00:30", "10:00:30 PM"),
        text -> text.replaceAll("2024-03-(\\d\\d)", "$1.03.2024"),
        text -> text.replaceAll("2024-03-(\\d\\d)", "$1-Mar-2024"),
        text -> text.replace("2024-03-13 22:00:30", "2024-03-13T23:00:30.000+01:00"),
        text -> text.replace(",600", ",00:10:00").replace(",16,", ",16.0,"));
  }

  @ParameterizedTest
  @MethodSource("waysToSave")
  void aCsvGivesTheSameJobsHoweverItWasSaved(UnaryOperator<String> save) throws IOException {
    assertThat(jobsOf(read(save.apply(LogSamples.CSV))))
        .containsExactly("7 0 0 600 0 2.0 0.0 1.0", "8 1 1080030 5 0 16.0 0.0 4.0");
  }

  @Test
  void anAmbiguousDateNeedsTheUsersWord() throws IOException {
    String text = "submit,duration,cpu\n01/02/2024 10:00,5,1\n01/03/2024 10:00,5,1\n";

    refuses(text, "line 2", "01/02/2024", "ambiguous", "log.dates");
    assertThat(read(text, LogOptions.AUTO.withDates(Timestamps.Order.MONTH_FIRST)).span())
        .isEqualTo(86_400);
    assertThat(read(text, LogOptions.AUTO.withDates(Timestamps.Order.DAY_FIRST)).span())
        .isEqualTo(29 * 86_400);
  }

  @Test
  void badInputIsNamed() {
    refuses(
        LogSamples.CSV.replace("submit_time", "when"),
        "no column for the submit time",
        "columns.submit");
    refuses(LogSamples.SACCT.replace("|Submit|", "|Eligible|"), "no column for the submit time");
    refuses(LogSamples.CSV.replace(",16,", ",many,"), "line 3", "cpu_num", "many");
    refuses(LogSamples.CSV.replace(',', ';').replace(";600", ";1.600"), "line 2", "thousands");
    refuses(LogSamples.SWF.replace("100.4", "NaN"), "line 5", "field 4");
    refuses("submit,duration,cpu\n1709287200000,5,1\n", "line 2", "milliseconds");
    refuses("submit,duration,cpu\n", "no jobs");
    refuses("submit,duration,cpu\n45352.42,5,1\n", "day numbers");
    assertThatThrownBy(() -> read(LogSamples.CSV, mapping(Map.of(LogField.MEMORY, "rss"))))
        .hasMessageContainingAll("rss", "columns.memory");
  }

  @ParameterizedTest
  @ValueSource(strings = {LogSamples.SWF, LogSamples.SACCT, LogSamples.CSV})
  void gzipReadsAsPlainAndEitherIsRefusedIfCutShort(String text) throws IOException {
    byte[] zipped = LogSamples.zipped(text.getBytes(StandardCharsets.UTF_8));
    Path file = Files.write(folder.resolve("log.gz"), zipped);

    assertThat(jobsOf(LogReader.read(file, LogOptions.AUTO))).isEqualTo(jobsOf(read(text)));
    for (int kept : new int[] {5, zipped.length / 2, zipped.length - 3}) {
      Files.write(file, Arrays.copyOf(zipped, kept));
      assertThatThrownBy(() -> LogReader.read(file, LogOptions.AUTO))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("cut short");
    }
    refuses(text.substring(0, text.length() - 12), "cut short", "line " + text.lines().count());
  }

  @Test
  void theRealLogsHaveTheExpectedCounts() throws IOException {
    assumeTrue(Files.exists(REAL_LOGS), "The real logs are not here");
    List<String> rows = Files.readAllLines(REAL_LOGS.resolve("expected-counts.csv"));

    assertThat(rows).hasSize(11);
    for (String row : rows.subList(1, rows.size())) {
      String file = row.substring(0, row.indexOf(','));
      JobLog log = LogReader.read(REAL_LOGS.resolve(file), LogOptions.AUTO);
      assertThat(file + "," + log.rows() + "," + log.size() + "," + (long) log.widest())
          .isEqualTo(row);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "helios-readme-rows.csv, 3, 3",
    "lumos-thetagpu.csv, 22606, 22606",
    "openb_pod_list_default.csv, 8152, 7255",
    "slurm2sql-1.csv, 5, 1",
    "xdmod-job-arrays.log, 6, 1",
    "xdmod-non-ended.log, 2, 0",
    "xdmod-phillips.log, 4285, 4024"
  })
  void theOtherRealLogsLoadWithoutAMapping(String file, int rows, int jobs) {
    assumeTrue(Files.exists(REAL_LOGS), "The real logs are not here");

    JobLog log = LogReader.read(REAL_LOGS.resolve(file), LogOptions.AUTO);

    assertThat(List.of(log.rows(), log.size())).containsExactly(rows, jobs);
  }
}
