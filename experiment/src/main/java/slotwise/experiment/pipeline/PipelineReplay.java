package slotwise.experiment.pipeline;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.Stage;
import slotwise.experiment.chart.Busiest;
import slotwise.experiment.pipeline.PipelineRecording.Frame;

/**
 * What pipelines.js reads. Times are in microseconds.
 *
 * @param kinds the applications that a queue's counts stand for
 */
record PipelineReplay(long longestSla, List<String> kinds, List<Side> sides) {
  private static final int MOST_STAGES = 12;
  private static final int MOST_INSTANCES = 3;
  private static final int MOST_EARLIER_BATCHES = 300;

  /** One of {@code instances}, of which the first {@code lanes} are drawn. */
  record DrawnStage(int index, int instances, int lanes) {}

  record Batch(int stage, int instance, long start, long finish, int size) {}

  /**
   * One policy's part.
   *
   * @param cut whether it stops before the stretch's end
   * @param batches by their index in the schedule
   */
  record Side(
      String name,
      String settings,
      boolean cut,
      List<String> stageNames,
      List<DrawnStage> stages,
      List<Frame> frames,
      Map<Integer, Batch> batches) {}

  static Side side(String name, PipelineRecording recording) {
    List<Frame> frames = recording.frames();
    PipelineSpec spec = recording.schedule().spec();
    List<DrawnStage> stages = busiestStages(spec, frames);
    List<BatchSchedule.Batch> all = recording.schedule().batches();
    int recorded = (int) frames.stream().filter(frame -> frame.batch() >= 0).count();
    long earliest = frames.get(0).time() - spec.longestSla();
    IntStream earlier =
        IntStream.iterate(all.size() - recorded - 1, index -> index >= 0, index -> index - 1)
            .filter(index -> all.get(index).finish() > earliest && isDrawn(all.get(index), stages))
            .limit(MOST_EARLIER_BATCHES);
    Map<Integer, Batch> batches = new TreeMap<>();
    IntStream.concat(earlier, IntStream.range(all.size() - recorded, all.size()))
        .forEach(index -> batches.put(index, batch(all.get(index))));
    return new Side(
        name,
        recording.settings(),
        !recording.isOver(),
        spec.stages().stream().map(Stage::name).toList(),
        stages,
        frames,
        batches);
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
