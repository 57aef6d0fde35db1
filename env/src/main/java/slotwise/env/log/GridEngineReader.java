package slotwise.env.log;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import slotwise.env.io.CsvReader;
import slotwise.env.io.NumberParser;
import slotwise.env.io.TableReader;

/** Reads the accounting file of Grid Engine, whose fields have colons between them. */
final class GridEngineReader extends RowReader {
  // Fields, numbered from 0.
  private static final int QUEUE = 0;
  private static final int HOST = 1;
  private static final int GROUP = 2;
  private static final int OWNER = 3;
  private static final int NAME = 4;
  private static final int ID = 5;
  private static final int SUBMIT = 8;
  private static final int START = 9;
  private static final int END = 10;
  private static final int PROJECT = 31;
  private static final int SLOTS = 34;
  private static final int TASK = 35;
  private static final int CATEGORY = 39;
  private static final int PARALLEL_TASK = 41;
  private static final int FEWEST_FIELDS = 43;

  /** Later times are in milliseconds, as Univa's versions write them. */
  private static final double LAST_SECOND = 1e11;

  private static final Pattern PARALLEL_TASK_ID = Pattern.compile("NONE|\\d++\\.(?!\\d++$).+");
  private static final Pattern REQUEST = Pattern.compile("(?<!\\w)(\\w++)=([^,\\s]++)");
  private static final Pattern SIZE = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?)([kmgtKMGT]?)");

  GridEngineReader(Path path) {
    super(
        CsvReader.ofRecords(path, new CsvReader.Dialect(":", false)),
        LogOptions.Format.GRID_ENGINE);
  }

  @Override
  ColumnUse columns() {
    return ColumnUse.of(
        "ID=job_number and task_number; USER=owner; ACCOUNT=project or group; PARTITION=qname; NAME=job_name; NODE_LIST=hostname; SUBMIT=submission_time; START=start_time; END=end_time;"
            + " ESTIMATE=h_rt or s_rt; CPU=slots; MEMORY=m_mem_free, mem_free or h_vmem; GPU=gpu",
        "priority, failed, exit_status, the measures of use, the rest of category");
  }

  @Override
  Optional<SkipReason> readRow(LoggedJob job) {
    if (table.text(0).startsWith("#")) {
      return Optional.of(SkipReason.COMMENT);
    }
    requireCells(FEWEST_FIELDS, "a Grid Engine record has 43 or more");
    // The category may hold colons, as in h_rt=1:00:00, which move the fields after it.
    int parallelTask = PARALLEL_TASK;
    while (!PARALLEL_TASK_ID.matcher(table.text(parallelTask)).matches()) {
      if (++parallelTask >= table.cells().size()) {
        throw table.notA(PARALLEL_TASK, "NONE or the id of a parallel task");
      }
    }
    if (!table.text(parallelTask).equals("NONE")) {
      return Optional.of(SkipReason.JOB_STEP);
    }
    job.start = seconds(START);
    if (job.start <= 0) {
      return Optional.of(SkipReason.NEVER_STARTED);
    }
    job.id =
        table.wholeNumber(ID, 0, Long.MAX_VALUE) + (number(TASK) > 0 ? '_' + table.text(TASK) : "");
    job.user = table.text(OWNER);
    job.account = table.text(TableReader.isUnknown(table.text(PROJECT)) ? GROUP : PROJECT);
    job.partition = table.text(QUEUE);
    job.name = table.text(NAME);
    job.submit = seconds(SUBMIT) > 0 ? seconds(SUBMIT) : UNKNOWN;
    job.runTime = seconds(END) - job.start;
    job.cpu = number(SLOTS);
    // Only the first host of a parallel job is recorded.
    job.nodeList = job.cpu == 1 ? table.text(HOST) : "";
    readRequests(String.join(":", table.cells().subList(CATEGORY, parallelTask - 1)), job);
    return unlessRepeated(job);
  }

  private void readRequests(String category, LoggedJob job) {
    Map<String, String> requests = new HashMap<>();
    REQUEST.matcher(category).results().forEach(pair -> requests.put(pair.group(1), pair.group(2)));
    job.estimate = firstOf(requests, NumberParser::colonSeconds, "h_rt", "s_rt");
    job.memory =
        Math.max(0, job.cpu)
            * firstOf(requests, GridEngineReader::mebibytes, "m_mem_free", "mem_free", "h_vmem");
    // Sites define this request themselves, some as a flag.
    job.gpu =
        firstOf(
            requests,
            text ->
                OptionalDouble.of(
                    NumberParser.parse(text).orElse(text.equalsIgnoreCase("true") ? 1 : 0)),
            "gpu",
            "gpus");
  }

  private double firstOf(
      Map<String, String> requests, Function<String, OptionalDouble> parse, String... names) {
    return Stream.of(names)
        .mapToDouble(name -> attribute(requests, name, parse))
        .filter(amount -> amount > 0)
        .findFirst()
        .orElse(UNKNOWN);
  }

  private double seconds(int field) {
    double time = number(field);
    return time > LAST_SECOND ? time / 1000 : time;
  }

  /** A bare number is bytes, k is 1000 of them, and K is 1024. */
  private static OptionalDouble mebibytes(String text) {
    Matcher size = SIZE.matcher(text);
    if (!size.matches()) {
      return OptionalDouble.empty();
    }
    int prefix = size.group(2).isEmpty() ? -1 : "kmgtKMGT".indexOf(size.group(2));
    double unit = Math.pow(prefix < 4 ? 1000 : 1024, prefix % 4 + 1);
    return OptionalDouble.of(Double.parseDouble(size.group(1)) * unit / (1 << 20));
  }
}
