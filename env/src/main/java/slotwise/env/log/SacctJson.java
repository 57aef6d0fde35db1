package slotwise.env.log;

import static slotwise.env.io.JsonTable.at;
import static slotwise.env.io.JsonTable.cell;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import slotwise.env.InputException;
import slotwise.env.io.JsonTable;

/** Turns the jobs of {@code sacct --json} into the columns that sacct would have printed. */
final class SacctJson {
  private static final List<String> HEADER =
      List.of(
          "JobID User Account Partition QOS Submit Eligible Start End Elapsed Timelimit State NodeList ReqTRES AllocTRES JobName"
              .split(" ", -1));

  /** Slurm's numbers for "not set" and "unlimited". */
  private static final Set<String> NO_VALUE = Set.of("4294967294", "4294967295");

  private SacctJson() {}

  static RowReader open(Path path, LogOptions options) {
    var map = new ColumnMap(HEADER, options);
    if (!map.missing().isEmpty()) {
      throw new InputException(path + ": " + map.refusal());
    }
    return new SacctReader(new JsonTable(path, HEADER, SacctJson::cells), map, options);
  }

  private static List<String> cells(JsonElement job) {
    JsonElement time = at(job, "time");
    JsonElement state = at(job, "state", "current");
    return List.of(
        id(job),
        cell(at(job, "user")),
        cell(at(job, "account")),
        cell(at(job, "partition")),
        cell(at(job, "qos")),
        positive(at(time, "submission")),
        positive(at(time, "eligible")),
        positive(at(time, "start")),
        positive(at(time, "end")),
        number(at(time, "elapsed")),
        number(at(time, "limit")),
        cell(state instanceof JsonArray states && !states.isEmpty() ? states.get(0) : state),
        cell(at(job, "nodes")),
        tres(at(job, "tres", "requested")),
        tres(at(job, "tres", "allocated")),
        cell(at(job, "name")));
  }

  private static String id(JsonElement job) {
    String array = positive(at(job, "array", "job_id"));
    String task = number(at(job, "array", "task_id"));
    String group = positive(at(job, "het", "job_id"));
    if (!array.isEmpty() && !task.isEmpty()) {
      return array + '_' + task;
    }
    return group.isEmpty()
        ? cell(at(job, "job_id"))
        : group + '+' + number(at(job, "het", "job_offset"));
  }

  private static String tres(JsonElement list) {
    var text = new StringJoiner(",");
    for (JsonElement entry : list instanceof JsonArray entries ? entries : new JsonArray()) {
      String name = cell(at(entry, "name"));
      text.add(
          cell(at(entry, "type"))
              + (name.isEmpty() ? "" : '/' + name)
              + '='
              + number(at(entry, "count")));
    }
    return text.toString();
  }

  /** Newer versions of Slurm write a number as an object with set, infinite and number. */
  private static String number(JsonElement value) {
    boolean unset =
        cell(at(value, "set")).equals("false") || cell(at(value, "infinite")).equals("true");
    String number = cell(value.isJsonObject() ? at(value, "number") : value);
    return unset || NO_VALUE.contains(number) ? "" : number;
  }

  private static String positive(JsonElement value) {
    String number = number(value);
    return number.equals("0") ? "" : number;
  }
}
