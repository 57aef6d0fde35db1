package slotwise.env.log;

import static slotwise.env.io.JsonTable.at;
import static slotwise.env.io.JsonTable.cell;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import slotwise.env.io.JsonTable;
import slotwise.env.io.NumberParser;
import slotwise.env.io.TableReader;

/** Reads a workload of the Batsim simulator, whose jobs name a profile that says how they run. */
final class BatsimReader extends RowReader {
  private static final List<String> HEADER =
      List.of("id", "subtime", "res", "walltime", "profile", "user");
  private static final int DEEPEST_SEQUENCE = 100;

  private final JsonElement profiles;
  private final Map<String, Double> lengths = new HashMap<>();

  BatsimReader(Path path) {
    super(
        new JsonTable(
            path, HEADER, job -> HEADER.stream().map(name -> cell(at(job, name))).toList()),
        LogOptions.Format.BATSIM);
    profiles = JsonTable.member(path, "profiles");
    double machines = amount(JsonTable.member(path, "nb_res")).orElse(0);
    if (machines >= 1) {
      log.stateProcessors((int) machines);
    }
  }

  @Override
  ColumnUse columns() {
    return ColumnUse.of(
        "ID=id; USER=user; SUBMIT=subtime; RUN_TIME=profile; ESTIMATE=walltime; CPU=res",
        "extra_data");
  }

  @Override
  Optional<SkipReason> readRow(LoggedJob job) {
    job.id = table.text(0);
    job.submit = number(1);
    job.cpu = number(2);
    job.estimate = number(3);
    job.user = table.text(5);
    // Batsim stops a job at its walltime.
    job.runTime =
        Math.min(length(table.text(4), 0), job.estimate > 0 ? job.estimate : Double.MAX_VALUE);
    return Optional.empty();
  }

  /** The seconds of a delay, or of a sequence of profiles. */
  private double length(String name, int depth) {
    Double known = lengths.get(name);
    if (known != null) {
      return known;
    }
    JsonElement profile = at(profiles, name);
    OptionalDouble delay = amount(at(profile, "delay"));
    double seconds = delay.orElse(0);
    if (at(profile, "seq") instanceof JsonArray parts && depth < DEEPEST_SEQUENCE) {
      for (JsonElement part : parts) {
        seconds += length(cell(part), depth + 1);
      }
      seconds *= amount(at(profile, "repeat")).orElse(amount(at(profile, "nb")).orElse(1));
    } else if (delay.isEmpty()) {
      throw table.error(
          "the profile \"%s\" is not a delay or a sequence of delays, so its run time is not in this file. Run Batsim on your platform, and read the jobs.csv that it writes."
              .formatted(TableReader.quote(name)));
    }
    lengths.put(name, seconds);
    return seconds;
  }

  private static OptionalDouble amount(JsonElement value) {
    return NumberParser.parse(cell(value));
  }
}
