package slotwise.cli.output;

import com.univocity.parsers.csv.CsvWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.Requests;

/** Writes each request's passage through each stage, with times in microseconds. */
public final class BatchCsv {
  private static final String HEADER = ScheduleCsv.HEADER + ",application,stage,outcome";

  private final CsvWriter csv;
  private final String policy;
  private final int episode;
  private final BatchSchedule schedule;

  private BatchCsv(CsvWriter csv, String policy, int episode, BatchSchedule schedule) {
    this.csv = csv;
    this.policy = Csv.asText(policy);
    this.episode = episode;
    this.schedule = schedule;
  }

  /** Runs the comparison, and writes each policy's schedules as they come. */
  public static Findings write(
      Path file, Function<BiConsumer<String, List<BatchSchedule>>, Findings> compare) {
    return ScheduleCsv.write(
        file,
        HEADER,
        csv ->
            compare.apply(
                (policy, schedules) ->
                    IntStream.range(0, schedules.size())
                        .forEach(i -> new BatchCsv(csv, policy, i, schedules.get(i)).writeRows())));
  }

  private void writeRows() {
    List<String> stages =
        schedule.spec().stages().stream().map(stage -> Csv.asText(stage.name())).toList();
    for (BatchSchedule.Batch batch : schedule.batches()) {
      for (int place = batch.from(); place < batch.to(); place++) {
        writeRow(
            schedule.member(place),
            stages.get(batch.stage()),
            "" + batch.instance(),
            "" + batch.start(),
            batch.finish());
      }
    }
    for (int request = 0; request < schedule.requests().size(); request++) {
      if (schedule.wasDropped(request)) {
        writeRow(request, stages.get(schedule.droppedAt(request)), "", "", schedule.end(request));
      }
    }
  }

  private void writeRow(int request, String stage, String instance, String start, long finish) {
    Requests requests = schedule.requests();
    csv.writeRow(
        policy,
        episode,
        requests.id(request),
        instance,
        requests.arrival(request),
        start,
        finish,
        schedule.spec().applications().get(requests.application(request)).name(),
        stage,
        schedule.wasDropped(request) ? "dropped" : schedule.missed(request) ? "late" : "inTime");
  }
}
