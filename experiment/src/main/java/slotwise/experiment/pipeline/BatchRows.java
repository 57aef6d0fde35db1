package slotwise.experiment.pipeline;

import java.util.List;
import java.util.stream.Stream;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.Requests;
import slotwise.experiment.kind.ScheduleTable;

/** Each request's passage through each stage, with times in microseconds. */
final class BatchRows implements ScheduleTable<BatchSchedule> {
  @Override
  public List<String> header() {
    return Stream.concat(COMMON.stream(), Stream.of("application", "stage", "outcome")).toList();
  }

  @Override
  public void addRows(String policy, List<BatchSchedule> schedules, RowSink rows) {
    for (int i = 0; i < schedules.size(); i++) {
      new Episode(policy, i, schedules.get(i), rows).addAll();
    }
  }

  private record Episode(String policy, int index, BatchSchedule schedule, RowSink rows) {
    void addAll() {
      for (BatchSchedule.Batch batch : schedule.batches()) {
        for (int place = batch.from(); place < batch.to(); place++) {
          add(
              schedule.member(place),
              batch.stage(),
              batch.instance(),
              batch.start(),
              batch.finish());
        }
      }
      for (int request = 0; request < schedule.requests().size(); request++) {
        if (schedule.wasDropped(request)) {
          add(request, schedule.droppedAt(request), "", "", schedule.end(request));
        }
      }
    }

    private void add(int request, int stage, Object instance, Object start, long finish) {
      Requests requests = schedule.requests();
      rows.add(
          policy,
          index,
          requests.id(request),
          instance,
          requests.arrival(request),
          start,
          finish,
          schedule.spec().applications().get(requests.application(request)).name(),
          schedule.spec().stages().get(stage).name(),
          schedule.wasDropped(request) ? "dropped" : schedule.missed(request) ? "late" : "inTime");
    }
  }
}
