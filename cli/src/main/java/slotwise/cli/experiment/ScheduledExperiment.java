package slotwise.cli.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import slotwise.cli.output.Findings;
import slotwise.cli.report.Report;
import slotwise.cli.report.ReportCharts;
import slotwise.eval.Contender;
import slotwise.eval.Workers;

/**
 * Hands each contender's schedules, as they come, to the schedule file and to the report.
 *
 * @param <R> the schedule of one episode
 */
public interface ScheduledExperiment<S, W, R> extends Experiment<S, W> {
  /** Runs the contenders, and passes each one's schedules to {@code onSchedules} with its name. */
  Findings compare(
      List<Contender<S>> contenders,
      List<W> workloads,
      BiConsumer<String, List<R>> onSchedules,
      Workers workers);

  ReportCharts.OfSchedules<R> newExhibits(List<Contender<S>> contenders, List<W> workloads);

  /** Runs the comparison, and writes the schedules that it passes on. */
  Findings writeSchedules(Path file, Function<BiConsumer<String, List<R>>, Findings> compare);

  @Override
  default Findings compare(
      List<Contender<S>> contenders, List<W> workloads, Optional<Path> schedule, Workers workers) {
    return compare(contenders, workloads, schedule, (name, schedules) -> {}, workers);
  }

  private Findings compare(
      List<Contender<S>> contenders,
      List<W> workloads,
      Optional<Path> schedule,
      BiConsumer<String, List<R>> onSchedules,
      Workers workers) {
    return schedule.isEmpty()
        ? compare(contenders, workloads, onSchedules, workers)
        : writeSchedules(
            schedule.get(),
            sink -> compare(contenders, workloads, sink.andThen(onSchedules), workers));
  }

  @Override
  default Report report(
      List<Contender<S>> contenders, List<W> workloads, Optional<Path> schedule, Workers workers) {
    ReportCharts.OfSchedules<R> exhibits = newExhibits(contenders, workloads);
    return new Report(compare(contenders, workloads, schedule, exhibits::add, workers), exhibits);
  }
}
