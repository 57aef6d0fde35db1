package slotwise.experiment.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.stream.IntStream;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.Stage;
import slotwise.experiment.chart.Busiest;
import slotwise.experiment.chart.Replay;
import slotwise.experiment.pipeline.PipelineRecording.Entry;
import slotwise.experiment.pipeline.PipelineRecording.Frame;

/**
 * What pipelines.js reads. Times are in microseconds.
 *
 * @param kinds the applications that a queue's counts stand for
 * @param moments see {@link Replay#moments}
 */
record PipelineReplay(
    long longestSla, List<String> kinds, NavigableSet<Long> moments, List<Side> sides) {
  private static final int MOST_STAGES = 12;
  private static final int MOST_INSTANCES = 3;
  private static final int MOST_EARLIER_BATCHES = 300;

  /** One of {@code instances}, of which the first {@code lanes} are drawn. */
  record DrawnStage(int index, int instances, int lanes) {}

  record Batch(int stage, int instance, long start, long finish, int size) {}

  /** The requests that have entered a queue by one moment, and had not by the one before. */
  record Entries(long time, int stage, int kind, int count) {}

  /**
   * One policy's part.
   *
   * @param cut whether it stops before the stretch's end
   * @param overdue at each moment, how many deadlines have passed since the start while their
   *     request was neither answered nor dropped
   * @param batches by their index in the schedule
   */
  record Side(
      String name,
      String settings,
      boolean cut,
      List<String> stageNames,
      List<DrawnStage> stages,
      List<Frame> frames,
      List<Entries> entries,
      List<Integer> overdue,
      Map<Integer, Batch> batches) {}

  /** Takes the recordings by the names to show, the lead's first. */
  static PipelineReplay of(PipelineSpec spec, Map<String, PipelineRecording> recordings) {
    NavigableSet<Long> moments =
        Replay.moments(
            recordings.values().stream().flatMap(one -> one.frames().stream()).map(Frame::time),
            recordings.values().iterator().next().end());
    List<Side> sides = new ArrayList<>();
    recordings.forEach((name, recording) -> sides.add(side(name, recording, moments)));
    return new PipelineReplay(spec.longestSla(), PipelineRecording.kinds(spec), moments, sides);
  }

  private static Side side(String name, PipelineRecording recording, NavigableSet<Long> moments) {
    PipelineSpec spec = recording.schedule().spec();
    List<DrawnStage> stages = busiestStages(spec, recording.frames());
    return new Side(
        name,
        recording.settings(),
        !recording.isOver(),
        spec.stages().stream().map(Stage::name).toList(),
        stages,
        recording.frames(),
        entries(recording, moments),
        overdue(recording, moments),
        batches(recording, stages));
  }

  /** Counted by moment, so that a flood of requests takes little room. */
  private static List<Entries> entries(PipelineRecording recording, NavigableSet<Long> moments) {
    Map<Entry, Integer> counts = new LinkedHashMap<>();
    for (Entry entry : recording.entries()) {
      Long moment = moments.ceiling(entry.time());
      if (moment != null) {
        counts.merge(new Entry(moment, entry.backlog()), 1, Integer::sum);
      }
    }
    List<Entries> entries = new ArrayList<>();
    counts.forEach(
        (entry, count) ->
            entries.add(
                new Entries(entry.time(), entry.backlog().stage(), entry.backlog().kind(), count)));
    return entries;
  }

  private static List<Integer> overdue(PipelineRecording recording, NavigableSet<Long> moments) {
    BatchSchedule schedule = recording.schedule();
    long[] deadlines =
        IntStream.range(0, schedule.requests().size())
            .filter(one -> !schedule.hasEnded(one) || schedule.end(one) > schedule.deadline(one))
            .mapToLong(schedule::deadline)
            .filter(deadline -> deadline >= recording.start() && deadline < recording.end())
            .toArray();
    return moments.stream()
        .map(moment -> (int) Arrays.stream(deadlines).filter(due -> due < moment).count())
        .toList();
  }

  private static Map<Integer, Batch> batches(PipelineRecording recording, List<DrawnStage> stages) {
    List<BatchSchedule.Batch> all = recording.schedule().batches();
    int recorded = (int) recording.frames().stream().filter(frame -> frame.batch() >= 0).count();
    long earliest = recording.start() - recording.schedule().spec().longestSla();
    IntStream earlier =
        IntStream.iterate(all.size() - recorded - 1, index -> index >= 0, index -> index - 1)
            .filter(index -> all.get(index).finish() > earliest && isDrawn(all.get(index), stages))
            .limit(MOST_EARLIER_BATCHES);
    Map<Integer, Batch> batches = new TreeMap<>();
    IntStream.concat(earlier, IntStream.range(all.size() - recorded, all.size()))
        .forEach(index -> batches.put(index, batch(all.get(index))));
    return batches;
  }

  /** As many as there is room for, of those with the most decisions. */
  private static List<DrawnStage> busiestStages(PipelineSpec spec, List<Frame> frames) {
    int[] decisions = new int[spec.stages().size()];
    frames.forEach(frame -> decisions[frame.stage()]++);
    return Busiest.of(decisions, MOST_STAGES).stream()
        .map(index -> drawn(index, spec.stages().get(index)))
        .toList();
  }

  private static DrawnStage drawn(int index, Stage stage) {
    return new DrawnStage(index, stage.instances(), Math.min(MOST_INSTANCES, stage.instances()));
  }

  private static boolean isDrawn(BatchSchedule.Batch batch, List<DrawnStage> stages) {
    return stages.stream()
        .anyMatch(stage -> stage.index() == batch.stage() && batch.instance() < stage.lanes());
  }

  private static Batch batch(BatchSchedule.Batch batch) {
    return new Batch(
        batch.stage(), batch.instance(), batch.start(), batch.finish(), batch.to() - batch.from());
  }
}
