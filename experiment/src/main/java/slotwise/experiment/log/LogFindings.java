package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.cluster.Objective;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.log.Resource;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.hpc.LogMetrics;
import slotwise.eval.hpc.SizeClasses;
import slotwise.eval.stats.Interval;
import slotwise.experiment.jobs.JobColumns;
import slotwise.experiment.jobs.ObjectiveColumns;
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

  static Findings of(
      Judge<LogMetrics> judge, Objective objective, PreparedLog log, SiteFindings site) {
    Comparison<LogMetrics> comparison = judge.comparison();
    var judgement = new LogVerdict(judge, objective);
    Verdict verdict = judgement.verdict(site.rival());
    List<String> conclusions =
        Stream.concat(judgement.conclusions(verdict).stream(), site.conclusions().stream())
            .toList();
    var columns = Comparisons.newColumns(comparison);
    Columns<LogMetrics> metrics = columns.of(PolicyResult::metrics);
    ObjectiveColumns.add(metrics.of(LogMetrics::overall), objective, log.jobs().columns());
    JobColumns.add(metrics.of(LogMetrics::overall).dataOnly());
    Comparisons.addVersusBest(columns);
    // Nobody pays on a log, but its data has every key of a cluster's.
    Stream.of("paidByJobs", "paidToMachines").forEach(key -> columns.add(key, result -> null));
    addFigures(metrics);
    columns.add("settings", PolicyResult::settings);
    VerdictData.addColumns(columns, verdict);

    List<String> extent = List.of(extent(comparison.results().get(0).metrics().all().jobs(), log));
    List<String> caveats =
        Stream.of(
                columns.explanations(),
                ObjectiveColumns.notesOfLog(objective, log.jobs().columns()),
                caveats(log),
                site.notes())
            .flatMap(List::stream)
            .toList();
    Optional<LogMetrics> recorded = site.recorded();
    var ofRecorded = new Columns<>(recorded.stream().toList());
    ofRecorded.add("policy", one -> SiteFindings.RECORDED).shown("", "policy");
    ofRecorded.add("learned", one -> false);
    ObjectiveColumns.add(ofRecorded.of(LogMetrics::overall), objective, log.jobs().columns());
    JobColumns.add(ofRecorded.of(LogMetrics::overall).dataOnly());
    addFigures(ofRecorded);
    SiteFindings.Breakdown breakdown = site.breakdown(verdict.leader());

    Fields data =
        JobColumns.header(comparison, objective, 1)
            .with("results", rows(columns, ofRecorded))
            .with("closestRule", site.fitData())
            .with("waitsBy", breakdown.data())
            .with("gainsAndLosses", breakdown.sentences())
            .with("jobsOnTrueRunTimes", log.jobsOnTrueRunTimes())
            .with("skippedByReason", LogSummary.byReason(log.skipped()))
            .with("notes", caveats);
    data.putAll(VerdictData.of(verdict, conclusions));
    Table ranked = columns.table("Figures", Comparisons.BEST_FIRST);
    Stream<List<String>> recordedRow =
        ofRecorded.table("").rows().stream().skip(ranked.headerRows());
    var figures =
        new Table(
            ranked.title(),
            ranked.headerRows(),
            Stream.concat(ranked.rows().stream(), recordedRow).toList());
    Map<String, LogMetrics> byName = new LinkedHashMap<>();
    comparison.ranked().forEach(result -> byName.put(result.policy(), result.metrics()));
    recorded.ifPresent(own -> byName.putIfAbsent(SiteFindings.RECORDED, own));
    List<Table> details =
        Stream.concat(Stream.of(bySize(byName, log)), breakdown.tables().stream()).toList();
    List<Paragraph> text = new ArrayList<>(List.of(Paragraph.of(figures)));
    details.forEach(table -> text.add(Paragraph.of(table.title() + ":", table)));
    Stream.of(
            Paragraph.of(breakdown.sentences()),
            Paragraph.of(extent, Comparisons.settings(comparison), caveats),
            Paragraph.of(conclusions))
        .filter(paragraph -> !paragraph.lines().isEmpty())
        .forEach(text::add);
    return new Findings(
        new Summary(text, data, flatRows(rows(columns, ofRecorded), byName, log)),
        Stream.concat(Stream.of(figures), details.stream()).toList(),
        Paragraph.of(breakdown.sentences(), extent, caveats).lines(),
        verdict,
        conclusions);
  }

  /** The recorded row comes last, and has nothing where only a replay has a value. */
  private static List<Fields> rows(Columns<?> replayed, Columns<?> recorded) {
    List<Fields> rows = new ArrayList<>(replayed.rows());
    recorded.rows().forEach(known -> rows.add(withKeysOf(rows.get(0), known)));
    return rows;
  }

  private static void addFigures(Columns<LogMetrics> metrics) {
    addWaits(metrics.of(LogMetrics::all));
    metrics.add(one -> one.overall().utilisation()).shownAsPercent("", "utilisation", 1);
    metrics.add("sizeClasses", LogFindings::sizeRows);
  }

  static void addWaits(Columns<LogMetrics.Waits> columns) {
    columns.add("jobs", LogMetrics.Waits::jobs);
    columns
        .add("meanBoundedSlowdown", LogMetrics.Waits::meanBoundedSlowdown)
        .shown("bounded slowdown", "mean", 2);
    columns.addEnds("meanBoundedSlowdown", LogMetrics.Waits::interval);
    columns.add(waits -> waits.interval().map(LogFindings::range)).shown("", "95% interval");
    columns.add("p99BoundedSlowdown", LogMetrics.Waits::p99BoundedSlowdown).shown("", "p99", 1);
    columns.add("meanWait", LogMetrics.Waits::meanWait).shown("wait", "mean", Numbers::duration);
    columns.add("maxWait", LogMetrics.Waits::maxWait).shown("", "longest", Numbers::duration);
  }

  /** On a quiet log, one decimal would round both ends to 1.0. */
  private static String range(Interval ends) {
    int decimals = ends.high() < 10 ? 2 : 1;
    return Numbers.fixed(ends.low(), decimals) + " to " + Numbers.fixed(ends.high(), decimals);
  }

  private static List<Fields> sizeRows(LogMetrics metrics) {
    var columns = new Columns<>(metrics.sizeClasses());
    columns.add("processors", size -> SizeClasses.label(size.upTo()));
    addWaits(columns.of(LogMetrics.SizeClass::waits));
    return columns.rows();
  }

  /** Every row gets the same keys, though the recorded one may lack a size class. */
  private static List<Fields> flatRows(
      List<Fields> rows, Map<String, LogMetrics> byName, PreparedLog log) {
    List<Fields> flat = new ArrayList<>();
    for (Fields row : rows) {
      row.remove("sizeClasses");
      for (Fields size : sizeRows(Objects.requireNonNull(byName.get(row.get("policy"))))) {
        row.put("size" + String.valueOf(size.remove("processors")).replace(" ", ""), size);
      }
      flat.add(row.with("jobsOnTrueRunTimes", log.jobsOnTrueRunTimes()).flattened());
    }
    return flat.stream().map(row -> withKeysOf(flat.get(0), row)).toList();
  }

  private static Fields withKeysOf(Fields model, Fields values) {
    var row = new Fields();
    model.keySet().forEach(key -> row.put(key, values.get(key)));
    return row;
  }

  private static Table bySize(Map<String, LogMetrics> byName, PreparedLog log) {
    var columns = new Columns<>(List.copyOf(byName.entrySet()));
    columns.add(Map.Entry::getKey).shown("", "jobs");
    for (LogMetrics.SizeClass size : byName.values().iterator().next().sizeClasses()) {
      columns
          .add(
              row ->
                  row.getValue().sizeClasses().stream()
                      .filter(own -> own.upTo() == size.upTo())
                      .findAny()
                      .map(
                          own ->
                              Numbers.fixed(own.waits().meanBoundedSlowdown(), 1)
                                  + " ("
                                  + Numbers.duration((double) own.waits().maxWait())
                                  + ")"))
          .shown(
              size.upTo() == 1 ? "up to 1" : SizeClasses.label(size.upTo()),
              Numbers.fixed(size.waits().jobs(), 0));
    }
    String processor = log.cluster().resources().get(0).toUpperCase(Locale.ROOT);
    return columns.table("Mean bounded slowdown (longest wait) by the job's " + processor + "s");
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
