package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.cluster.Objective;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.log.Resource;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.hpc.LogMetrics;
import slotwise.experiment.jobs.JobColumns;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Comparisons;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Summary.Paragraph;
import slotwise.experiment.result.Table;
import slotwise.experiment.verdict.Findings;
import slotwise.experiment.verdict.Judge;
import slotwise.experiment.verdict.Verdict;
import slotwise.experiment.verdict.VerdictData;

/** Describes a comparison on a job log. */
final class LogFindings {
  private LogFindings() {}

  static Findings of(Judge<LogMetrics> judge, Objective objective, PreparedLog log) {
    Comparison<LogMetrics> comparison = judge.comparison();
    var judgement = new LogVerdict(judge);
    Verdict verdict = judgement.verdict();
    List<String> conclusions = judgement.conclusions(verdict);
    var columns = Comparisons.newColumns(comparison);
    Columns<LogMetrics> metrics = columns.of(PolicyResult::metrics);
    JobColumns.add(metrics.of(LogMetrics::overall).dataOnly());
    Comparisons.addVersusBest(columns);
    // Nobody pays on a log, but its data has every key of a cluster's.
    Stream.of("paidByJobs", "paidToMachines").forEach(key -> columns.add(key, result -> null));
    addWaits(metrics.of(LogMetrics::all));
    metrics.add(one -> one.overall().utilisation()).shownAsPercent("", "utilisation", 1);
    metrics.add("sizeClasses", one -> sizeRows(one, true));
    columns.add("settings", PolicyResult::settings);
    VerdictData.addColumns(columns, verdict);

    List<String> extent = List.of(extent(comparison.results().get(0).metrics().all().jobs(), log));
    List<String> caveats = caveats(log);

    Fields data =
        JobColumns.header(comparison, objective, 1)
            .with("results", columns.rows())
            .with("jobsOnTrueRunTimes", log.jobsOnTrueRunTimes())
            .with("skippedByReason", LogSummary.byReason(log.skipped()))
            .with("notes", caveats);
    data.putAll(VerdictData.of(verdict, conclusions));
    Table figures = columns.table("Figures", Comparisons.BEST_FIRST);
    Table bySize = bySize(comparison, log);
    List<Paragraph> text =
        List.of(
            Paragraph.of(figures),
            Paragraph.of(bySize.title() + ":", bySize),
            Paragraph.of(extent, Comparisons.settings(comparison), caveats),
            Paragraph.of(conclusions));
    return new Findings(
        new Summary(text, data, flatRows(columns.rows(), comparison, log)),
        List.of(figures, bySize),
        Paragraph.of(extent, caveats).lines(),
        verdict,
        conclusions);
  }

  private static void addWaits(Columns<LogMetrics.Waits> columns) {
    columns.add("jobs", LogMetrics.Waits::jobs);
    columns
        .add("meanBoundedSlowdown", LogMetrics.Waits::meanBoundedSlowdown)
        .shown("bounded slowdown", "mean", 2);
    columns.addEnds("meanBoundedSlowdown", LogMetrics.Waits::interval);
    columns
        .add(
            waits ->
                waits
                    .interval()
                    .map(
                        ends ->
                            Numbers.fixed(ends.low(), 1) + " to " + Numbers.fixed(ends.high(), 1)))
        .shown("", "95% interval");
    columns.add("p99BoundedSlowdown", LogMetrics.Waits::p99BoundedSlowdown).shown("", "p99", 1);
    columns.add("meanWait", LogMetrics.Waits::meanWait).shown("wait", "mean", Numbers::duration);
    columns.add("maxWait", LogMetrics.Waits::maxWait).shown("", "longest", Numbers::duration);
  }

  private static List<Fields> sizeRows(LogMetrics metrics, boolean labelled) {
    var columns = new Columns<>(metrics.sizeClasses());
    if (labelled) {
      columns.add("processors", LogFindings::label);
    }
    addWaits(columns.of(LogMetrics.SizeClass::waits));
    return columns.rows();
  }

  /** Every policy has the same size classes, so every row has the same keys. */
  private static List<Fields> flatRows(
      List<Fields> rows, Comparison<LogMetrics> comparison, PreparedLog log) {
    for (int i = 0; i < rows.size(); i++) {
      Fields row = rows.get(i);
      LogMetrics metrics = comparison.results().get(i).metrics();
      Iterator<Fields> sizes = sizeRows(metrics, false).iterator();
      row.remove("sizeClasses");
      metrics
          .sizeClasses()
          .forEach(size -> row.put("size" + label(size).replace(" ", ""), sizes.next()));
      row.put("jobsOnTrueRunTimes", log.jobsOnTrueRunTimes());
    }
    return rows.stream().map(Fields::flattened).toList();
  }

  private static Table bySize(Comparison<LogMetrics> comparison, PreparedLog log) {
    var columns = new Columns<>(comparison.ranked());
    columns.add(PolicyResult::policy).shown("", "jobs");
    List<LogMetrics.SizeClass> sizes = comparison.results().get(0).metrics().sizeClasses();
    for (LogMetrics.SizeClass size : sizes) {
      columns
          .of(result -> result.metrics().sizeClasses().get(sizes.indexOf(size)).waits())
          .add(
              waits ->
                  Numbers.fixed(waits.meanBoundedSlowdown(), 1)
                      + " ("
                      + Numbers.duration((double) waits.maxWait())
                      + ")")
          .shown(label(size), Numbers.fixed(size.waits().jobs(), 0));
    }
    String processor = log.cluster().resources().get(0).toUpperCase(Locale.ROOT);
    return columns.table("Mean bounded slowdown (longest wait) by the job's " + processor + "s");
  }

  private static String label(LogMetrics.SizeClass sizeClass) {
    return sizeClass.above() == 0 ? "1" : (sizeClass.above() + 1) + " to " + sizeClass.upTo();
  }

  private static String extent(int replayed, PreparedLog log) {
    int usable = log.jobs().size();
    String all = usable == 1 ? "" : "All ";
    return (replayed == usable ? all : "The last " + Numbers.fixed(replayed, 0) + " of ")
        + Numbers.count(usable, "job")
        + ", replayed from an empty cluster without a break.";
  }

  /** What a reader must know to trust the figures. */
  private static List<String> caveats(PreparedLog log) {
    List<String> notes = new ArrayList<>();
    if (log.jobsOnTrueRunTimes() > 0) {
      notes.add("Every policy is told the true run times, which flatters it. See log.estimates.");
    }
    if (log.jobsWithoutEstimate() > 0) {
      notes.add(
          "A forecast from the jobs that had finished stands in for the missing estimate of %s of the log's %s."
              .formatted(
                  Numbers.fixed(log.jobsWithoutEstimate(), 0),
                  Numbers.count(log.jobs().size(), "job")));
    }
    if (!log.skipped().isEmpty()) {
      notes.add(
          log.skipped().entrySet().stream()
              .map(rows -> Numbers.fixed(rows.getValue(), 0) + " (" + rows.getKey().reason() + ")")
              .collect(Collectors.joining(", ", "Rows skipped: ", ".")));
    }
    if (!log.unlimited().isEmpty()) {
      notes.add(
          log.unlimited().stream()
              .map(Resource::key)
              .collect(
                  Collectors.joining(
                      " and ",
                      "The jobs also hold ",
                      ", which this replay does not limit. See cluster.resources and cluster.capacity.")));
    }
    return notes;
  }
}
