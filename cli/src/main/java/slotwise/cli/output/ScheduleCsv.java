package slotwise.cli.output;

import com.univocity.parsers.csv.CsvWriter;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import slotwise.env.cluster.Schedule;
import slotwise.env.io.WholeFile;
import slotwise.env.workload.Jobset;

/** Writes where and when every job ran, in the workload's own ids and times. */
public final class ScheduleCsv {
  static final String HEADER = "policy,jobset,job,machine,arrival,start,finish";

  private ScheduleCsv() {}

  /** Runs the comparison, and writes each policy's schedules as they come. */
  public static Findings writeJobs(
      Path file, Function<BiConsumer<String, List<Schedule>>, Findings> compare) {
    return write(
        file,
        HEADER,
        csv ->
            compare.apply(
                (policy, schedules) ->
                    schedules.forEach(schedule -> writeRows(policy, schedule, csv))));
  }

  static Findings write(Path file, String header, Function<CsvWriter, Findings> compare) {
    var findings = new AtomicReference<Findings>();
    WholeFile.write(
        file,
        out -> {
          CsvWriter csv =
              Csv.writer(new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8)));
          csv.writeRow(header);
          findings.set(compare.apply(csv));
          csv.flush();
        });
    return Objects.requireNonNull(findings.get());
  }

  private static void writeRows(String policy, Schedule schedule, CsvWriter csv) {
    Jobset jobs = schedule.jobs();
    String policyCell = Csv.asText(policy);
    String jobsetCell = Csv.asText(jobs.id());
    for (int job = 0; job < jobs.size(); job++) {
      csv.writeRow(
          policyCell,
          jobsetCell,
          Csv.asText(jobs.jobId(job)),
          schedule.machine(job),
          jobs.origin() + jobs.arrival(job),
          jobs.origin() + schedule.start(job),
          jobs.origin() + schedule.finish(job));
    }
  }
}
