package slotwise.env.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.env.InputException;
import slotwise.env.io.Timestamps;

/**
 * Each kind of file that operators bring gives the right jobs, or a refusal that says what to do.
 */
class LogFormatsTest {
  @TempDir private Path folder;

  /** A setting is a column's key, header or zone, then = and its value. */
  private static JobLog read(Path file, String... settings) {
    Map<String, String> given = new HashMap<>();
    Stream.of(settings)
        .map(text -> text.split("=", 2))
        .forEach(sides -> given.put(sides[0], sides[1]));
    Map<LogField, ColumnFormula> columns = new HashMap<>();
    Stream.of(LogField.values())
        .filter(field -> given.containsKey(field.id()))
        .forEach(
            field ->
                columns.put(
                    field,
                    given.get(field.id()).equals("none")
                        ? ColumnFormula.NONE
                        : ColumnFormula.parse(given.get(field.id())).orElseThrow()));
    List<String> header =
        given.containsKey("header") ? List.of(given.get("header").split(",", -1)) : List.of();
    return LogReader.read(
        file,
        new LogOptions(
            LogOptions.Format.AUTO,
            LogOptions.Processors.REQUESTED,
            Timestamps.Order.AUTO,
            Optional.ofNullable(given.get("zone")).map(java.time.ZoneId::of),
            header,
            columns));
  }

  private static JobLog sample(String name, String... settings) {
    return read(LogSamples.file(name), settings);
  }

  private JobLog text(String text, String... settings) throws IOException {
    return read(Files.writeString(folder.resolve("log"), text), settings);
  }

  private static String[] split(String settings) {
    return settings == null ? new String[0] : settings.split(";", -1);
  }

  private static double work(JobLog log, Resource resource) {
    return log.jobs().stream().mapToDouble(job -> job.demand(resource) * job.runTime()).sum();
  }

  private static List<String> jobsOf(JobLog log) {
    return log.jobs().stream()
        .map(
            job ->
                "%s of %s in %s: %d+%d+%d s of %d, %.0f CPUs, %.0f MiB, %.0f GPUs on %s"
                    .formatted(
                        job.id(),
                        log.accountNames().get(job.account()),
                        job.partitions(),
                        job.arrival(),
                        job.start() - job.arrival(),
                        job.runTime(),
                        job.estimate(),
                        job.cpu(),
                        job.memory(),
                        job.gpu(),
                        job.nodeList()))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      steps-counted.txt          | SACCT       |  85256 | 2 | 6 | user=Account
      pipe-shifts-columns.txt    | SACCT       |  94358 | 3 | 0 |
      pipe-refused.txt           | SACCT       | 167476 | 3 | 6 |
      line-break.txt             | SACCT       | 272714 | 3 | 6 |
      decimal-ids.txt            | SACCT       | 154720 | 3 | 6 |
      comment-line.txt           | SACCT       | 193862 | 3 | 6 |
      delimiter.txt              | SACCT       | 406672 | 3 | 6 |
      fixed-width.txt            | SACCT       | 408406 | 3 | 6 |
      sacct-json.json            | SACCT       | 130300 | 3 | 0 |
      trailing-bar.txt           | SACCT       | 348516 | 1 | 6 | header=JobID,Submit,Elapsed,JobName,NCPUS,NNodes
      header-wrong-separator.txt | SACCT       | 272538 | 3 | 6 | header=JobID,User,Submit,Elapsed,AllocTRES
      csv-taken-for-sacct.csv    | CSV         | 213176 | 3 | 0 |
      columns-ignored.csv        | CSV         | 170636 | 3 | 0 |
      common-names.csv           | CSV         | 111402 | 1 | 0 |
      total-row.csv              | CSV         | 167996 | 3 | 6 |
      runtime-disagrees.csv      | CSV         | 232636 | 3 | 6 | runTime=none
      wrong-unit.csv             | CSV         | 226248 | 1 | 6 | submit=submit_time / 1000;runTime=duration / 1000
      pbs.log                    | PBS         | 457298 | 3 | 0 |
      lsf.acct                   | LSF         | 207072 | 3 | 6 |
      grid-engine.txt            | GRID_ENGINE | 280826 | 3 | 0 |
      batsim.json                | BATSIM      | 279872 | 1 | 0 |
      """)
  void eachSampleHasItsSixJobs(
      String name,
      LogOptions.Format format,
      int cpuSeconds,
      int users,
      int withoutEstimate,
      String settings) {
    JobLog log = sample(name, split(settings));

    assertThat(log.format()).isEqualTo(format);
    assertThat(List.of(log.size(), log.users(), log.jobsWithoutEstimate()))
        .containsExactly(6, users, withoutEstimate);
    assertThat(work(log, Resource.CPU)).isEqualTo(cpuSeconds);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      runtime-disagrees.csv | columns.runTime=none             |
      wrong-unit.csv        | divide each column of times      |
      wrong-unit.csv        | columns.runTime=duration / 1000  | submit=submit_time / 1000
      relative-times.sacct  | SLURM_TIME_FORMAT=standard       |
      dst-no-elapsed.sacct  | log.timeZone                     |
      parquet.parquet       | Parquet file. Convert it to CSV  |
      pbs.log               | the columns keys cannot apply    | user=group
      """)
  void aDoubtfulSampleIsRefusedWithTheWayOut(String name, String advice, String settings) {
    assertThatThrownBy(() -> sample(name, split(settings)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(advice);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
      when,what,who\\n1,2,3                                  @ (columns.submit); nor for the run time, or both start and end (columns.runTime); nor for CPUs or GPUs (columns.cpu). The file's columns are: when, what, who.
      submit,duration,cpu\\n1,9000000,1                      @ columns.runTime=duration / 1000
      submit,duration,cpu,time_limit\\n1,3000,1,60           @ columns.estimate=time_limit * 60
      submit,duration,cpu,mem\\n1,30,1,8000000000            @ columns.memory=mem / 1048576
      submit,start,end,cpu\\n5000,100,200,1                  @ before they are submitted
      jobset,arrival,duration,cpu\\n0,1,2,3                  @ separate jobsets
      JobID|JobName|User|WorkDir|Submit|Elapsed|NCPUS\\n1|a|b|c|/d|5|00:01:00|1 @ more than one cell could
      JobID|SubmitLine|Submit|Elapsed|NCPUS\\n1|cut\\n2|b|5|00:01:00|1          @ line 2: 2 cells
      JobID Submit Elapsed AllocTRES\\n----- ------ ------- ---------\\n1          5   01:00 billing=+ @ AllocTRES%80
      {"nb_res": 1, "jobs": [{"subtime": 0, "res": 1, "profile": "p"}], "profiles": {"p": {"seq": ["p"]}}} @ not a delay
      {"jobs": [{"job_id": 1},                                 @ cut short
      """)
  void aDoubtfulFileIsRefusedWithTheCause(String file, String cause) {
    assertThatThrownBy(() -> text(file.replace("\\n", "\n") + "\n"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @CsvSource({
    "wait_time, 7000, columns.wait=wait_time / 1000",
    "start_time, 1747917689000, divide each column"
  })
  void aTimeLeftInMillisecondsIsRefused(String column, String value, String advice) {
    String file = "submit,duration,cpu,%s\n1747917688000,61,1,%s\n".formatted(column, value);

    assertThatThrownBy(() -> text(file, "submit=submit / 1000")).hasMessageContaining(advice);
  }

  @Test
  void latin1NamesAreRefusedRatherThanMerged() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("log"),
            "user,submit,duration,cpu\nmüller,1,1,1\nmöller,2,1,1\n",
            StandardCharsets.ISO_8859_1);

    assertThatThrownBy(() -> read(file)).hasMessageContainingAll("not UTF-8", "Latin-1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"|", ";", "\t", "|||", "^|^", "§", " ", "~"})
  void freeTextMayHoldAnyDelimiterAndLineBreaks(String delimiter) throws IOException {
    JobLog log =
        text(
            """
        JobID|Comment|Submit|SubmitLine|Elapsed|User|NCPUS|JobName
        1|a|b|2024-01-01T00:00:00|x|y
        #z|w|00:01:00|ann|2|first|name
        goes|on
        2||2024-01-01T00:00:09|x|00:02:00|bob|3|second
        """
                .replace("|", delimiter));

    assertThat(log.userNames()).containsExactly("ann", "bob");
    assertThat(work(log, Resource.CPU)).isEqualTo(480);
    assertThat(log.skipped()).containsOnly(entry(SkipReason.CONTINUATION, 1));
  }

  @Test
  void unquotedCommasMayAlsoBeWithinLists() throws IOException {
    JobLog log =
        text(
            """
        JobID,Submit,Start,Elapsed,NodeList,ReqTRES,AllocTRES,JobName
        1,5,5,00:01:00,c[1,3],g1,cpu=3,node=1,cpu=4,gres/gpu=2,mem=1G,node=3,a,b
        """);

    assertThat(jobsOf(log))
        .containsExactly("1 of  in []: 5+0+60 s of 0, 4 CPUs, 1024 MiB, 2 GPUs on c[1,3],g1");
  }

  @Test
  void aColumnOfErasedUsersMakesNoJobAStep() throws IOException {
    assertThat(text("JobID|User|Submit|Elapsed|NCPUS\n1.head||5|60|1\n2.head||6|1 200|1\n").jobs())
        .extracting(JobLog.Job::runTime)
        .containsExactly(60, 1_200);
  }

  @Test
  void aClosingSeparatorShiftsNothing() throws IOException {
    JobLog log = text("JobID|Submit|Elapsed|JobName|NCPUS|NNodes\n1|5|00:01:00|a|32|1|\n");

    assertThat(log.largest(Resource.CPU)).isEqualTo(32);
  }

  @Test
  void columnsAreFoundByTheirStemAndTheRestAreNamed() throws IOException {
    assertThat(work(sample("columns-ignored.csv"), Resource.GPU)).isEqualTo(18_424);

    JobLog log = text("Submit,Duration,Cores,gpu_cards,Site\n1,2,3,4,x\n");

    assertThat(log.columns().used()).containsEntry(LogField.CPU, "Cores").hasSize(3);
    assertThat(log.columns().unused()).containsExactly("gpu_cards", "Site");
    assertThat(log.notes()).singleElement().asString().contains("columns.gpu=gpu_cards");
  }

  @Test
  void totalsAreKnownByTheirSumsInAnyLanguage() throws IOException {
    JobLog log = text("user,submit,runtime,cpus\nsum,1,10,1\nb,2,10,1\nc,4,10,1\nGesamt,7,30,3\n");

    assertThat(log.userNames()).containsExactly("sum", "b", "c");
  }

  @ParameterizedTest
  @CsvSource({
    "requeue-with-duplicates.sacct, 13, 1.146",
    "window-head.sacct, 25, 1.043",
    "swf-partial-double.swf, 10, 0.333",
    "swf-partial-yes.swf, 10, 0.333"
  })
  void eachRunCountsOnceTowardsTheLoad(String name, int jobs, double load) {
    JobLog log = sample(name);

    assertThat(log.size()).isEqualTo(jobs);
    assertThat(log.offered(Resource.CPU).orElseThrow() / 4).isCloseTo(load, within(0.001));
  }

  @Test
  void exitCodesAsAnSwfStatusAreNotParts() throws IOException {
    JobLog log =
        text(
            IntStream.range(1, 6)
                .mapToObj(i -> "%d 0 0 9 1 -1 -1 1 9 -1 %d 1 1 1 1 1 -1 -1\n".formatted(i, i))
                .collect(Collectors.joining()));

    assertThat(log.jobs()).hasSize(5).allMatch(job -> job.runTime() == 9);
  }

  @ParameterizedTest
  @ValueSource(strings = {"eligible.sacct", "window-head.sacct"})
  void timeOnHoldIsNotWaiting(String name) {
    assertThat(sample(name).jobs())
        .allMatch(job -> job.arrival() == job.start())
        .anyMatch(job -> job.submit() < job.arrival());
  }

  @Test
  void withTheZoneAJobKeepsItsLengthWhenClocksChange() {
    assertThat(sample("dst-no-elapsed.sacct", "zone=Europe/Berlin").jobs())
        .extracting(JobLog.Job::runTime)
        .containsExactly(1_200, 1_200);
  }

  @Test
  void aCapacityThatTheLogContradictsIsPointedOut() {
    JobLog log = sample("capacity-contradicted.sacct");

    assertThat(LogWarnings.of(log, Map.of(Resource.CPU, 8)))
        .singleElement()
        .asString()
        .contains("held 16 at once");
    assertThat(LogWarnings.of(log, Map.of(Resource.CPU, 16))).isEmpty();
    assertThat(RecordedUse.peak(sample("eligible.sacct").jobs(), Resource.CPU)).hasValue(4);
  }

  @Test
  void pbsGivesRerunsArraysAndBothSpellingsOfHosts() {
    JobLog log = sample("torque.log");

    assertThat(jobsOf(log))
        .containsExactly(
            "7 of lab in [batch]: 1100+100+300 s of 86400, 10 CPUs, 5120 MiB, 4 GPUs on n1,n2",
            "7 of lab in [batch]: 1500+100+100 s of 1800, 3 CPUs, 1024 MiB, 0 GPUs on n1,n3",
            "8_2 of a b;c in [gpu]: 2000+10+60 s of 0, 16 CPUs, 1024 MiB, 4 GPUs on g1");
    assertThat(log.skipped())
        .containsOnlyKeys(
            SkipReason.OTHER_RECORD, SkipReason.ARRAY_RANGE, SkipReason.NEVER_STARTED);
  }

  @Test
  void lsfGivesLimitsAndReservationsInEitherVersion() {
    JobLog log = sample("lsf-10.acct");

    assertThat(jobsOf(log))
        .containsExactly(
            "2 of lab in [normal]: 1000+3000+1000 s of 3600, 2 CPUs, 4096 MiB, 0 GPUs on c1",
            "1_3 of lab in [normal]: 1600+400+3000 s of 7200, 8 CPUs, 2000 MiB, 2 GPUs on c1,c2");
    assertThat(log.skipped()).containsOnlyKeys(SkipReason.OTHER_RECORD, SkipReason.NEVER_STARTED);
  }

  @Test
  void gridEngineMayCountMillisecondsAndHoldColonsInARequest() {
    JobLog log = sample("univa.txt");

    assertThat(jobsOf(log))
        .containsExactly(
            "5_2 of staff in [all.q]: 1700000000+10+60 s of 5400, 4 CPUs, 8192 MiB, 2 GPUs on ",
            "6 of staff in [all.q]: 1700000020+10+10 s of 60, 1 CPUs, 1000 MiB, 0 GPUs on n1");
    assertThat(log.skipped())
        .containsOnlyKeys(SkipReason.COMMENT, SkipReason.JOB_STEP, SkipReason.NEVER_STARTED);
  }

  @Test
  void batsimAddsUpSequencesAndStopsAJobAtItsWalltime() throws IOException {
    JobLog log =
        text(
            """
        {"profiles": {"d": {"delay": 10}, "s": {"seq": ["d", "d"], "repeat": 3}}, "nb_res": 6, "jobs": [
          {"id": 1, "subtime": 0, "res": 1, "profile": "s", "walltime": -1},
          {"id": 2, "subtime": 0, "res": 1, "profile": "s", "walltime": 7}]}
        """);

    assertThat(log.jobs()).extracting(JobLog.Job::runTime).containsExactly(60, 7);
    assertThat(log.statedProcessors()).hasValue(6);
  }
}
