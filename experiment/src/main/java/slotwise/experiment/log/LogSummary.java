package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import slotwise.env.io.TableReader;
import slotwise.env.log.ColumnUse;
import slotwise.env.log.JobLog;
import slotwise.env.log.LogWarnings;
import slotwise.env.log.RecordedUse;
import slotwise.env.log.Resource;
import slotwise.env.log.SkipReason;
import slotwise.experiment.config.Key;
import slotwise.experiment.jobs.ObjectiveColumns;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Summary.Paragraph;
import slotwise.experiment.result.Table;

/** Describes what a job log holds. */
final class LogSummary {
  private static final double DAY = 86_400;

  private LogSummary() {}

  /** The capacity holds only the resources whose amount is known. */
  static Summary of(JobLog log, Map<Resource, Integer> capacity) {
    Function<Resource, Optional<Double>> load =
        resource ->
            log.offered(resource).stream()
                .boxed()
                .findAny()
                .flatMap(
                    busy -> Optional.ofNullable(capacity.get(resource)).map(all -> busy / all));
    var columns = new Columns<>(log.resources());
    columns.add(LogSummary::heading).shown("", "resource");
    columns.add("largestJob", log::largest).shown("", "largest job", LogSummary::amount);
    columns.add("offered", log::offered).shown("", "offered on average", 1);
    columns.add("peak", log::peak).shown("", "most in use", LogSummary::amount);
    columns.add("capacity", capacity::get);
    columns
        .add(
            resource ->
                capacity.containsKey(resource) ? count(capacity.get(resource)) : "not given")
        .shown("", "capacity");
    columns.add("offeredLoad", load::apply).shownAsPercent("", "offered load", 1);

    var resources = new Fields();
    Iterator<Fields> rows = columns.rows().iterator();
    log.resources().forEach(resource -> resources.put(resource.key(), rows.next()));
    Fields data =
        new Fields()
            .with("format", Key.nameOf(log.format()))
            .with("rows", log.rows())
            .with("jobs", log.size())
            .with("skipped", log.rows() - log.size())
            .with("skippedByReason", byReason(log.skipped()))
            .with("widest", log.widest())
            .with("users", log.users())
            .with("spanSeconds", log.span())
            .with("jobsWithoutEstimate", log.jobsWithoutEstimate())
            .with("jobsOverEstimate", log.jobsOverEstimate())
            .with(
                "offeredLoad",
                log.resources().stream().map(load).flatMap(Optional::stream).max(Double::compare))
            .with("resources", resources);
    Fields row = data.flattened();
    Columns<List<JobLog.Job>> partitions = partitions(log);
    List<String> warnings = LogWarnings.of(log, capacity);
    var used = new Fields();
    log.columns().used().forEach((field, source) -> used.put(field.id(), source));
    data.with("columns", used)
        .with("unusedColumns", log.columns().unused())
        .with("furtherColumns", log.furtherColumns().usable())
        .with("partitions", partitions.rows())
        .with("notes", warnings);

    List<Paragraph> text =
        new ArrayList<>(
            List.of(
                Paragraph.of(counts(log)),
                Paragraph.of(
                    sources(log.columns()), ObjectiveColumns.inspected(log.furtherColumns()))));
    if (log.size() > 0) {
      text.add(Paragraph.of(columns.table("")));
    }
    if (!partitions.rows().isEmpty()) {
      text.add(Paragraph.of(partitions.table("")));
    }
    if (!warnings.isEmpty()) {
      text.add(Paragraph.of(warnings));
    }
    return new Summary(text, data, List.of(row));
  }

  private static List<String> sources(ColumnUse columns) {
    List<String> lines = new ArrayList<>(List.of("Where each field was read from:"));
    columns
        .used()
        .forEach((field, source) -> lines.add("  %-20s%s".formatted(field.meaning(), source)));
    if (!columns.unused().isEmpty()) {
      lines.add("Not used: " + String.join(", ", columns.unused()) + ".");
    }
    return lines;
  }

  /** A job that could run in several partitions has a row for that combination. */
  private static Columns<List<JobLog.Job>> partitions(JobLog log) {
    var columns =
        new Columns<>(
            log.jobs().stream()
                .filter(job -> !job.partitions().isEmpty())
                .collect(
                    Collectors.groupingBy(
                        JobLog.Job::partitions, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(jobs -> -jobs.size()))
                .toList());
    columns
        .add("name", jobs -> TableReader.quote(String.join(",", jobs.get(0).partitions())))
        .shown("", "partition");
    columns.add("jobs", List::size).shown("", "jobs", 0);
    for (Resource resource : log.resources()) {
      String key = "peak" + resource.name().charAt(0) + resource.key().substring(1);
      columns
          .add(key, jobs -> RecordedUse.peak(jobs, resource))
          .shown(
              resource == log.resources().get(0) ? "most in use" : "",
              heading(resource),
              LogSummary::amount);
    }
    return columns;
  }

  private static String heading(Resource resource) {
    return resource == Resource.MEMORY ? "memory (MiB)" : resource.key();
  }

  private static String amount(double amount) {
    return Numbers.fixed(amount, amount % 1 == 0 ? 0 : 1);
  }

  static Fields byReason(Map<SkipReason, Integer> skipped) {
    var counts = new Fields();
    skipped.forEach((reason, rows) -> counts.put(Key.nameOf(reason), rows));
    return counts;
  }

  private static Table counts(JobLog log) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("format", Key.nameOf(log.format())));
    rows.add(List.of("rows", count(log.rows())));
    rows.add(List.of("jobs", count(log.size())));
    rows.add(List.of("  without an estimate", count(log.jobsWithoutEstimate())));
    rows.add(List.of("  that ran past their estimate", count(log.jobsOverEstimate())));
    rows.add(List.of("skipped rows", count(log.rows() - log.size())));
    log.skipped().forEach((reason, many) -> rows.add(List.of("  " + reason.reason(), count(many))));
    rows.add(List.of("users", count(log.users())));
    rows.add(List.of("days of arrivals", Numbers.fixed((double) log.span() / DAY, 1)));
    return new Table("", 0, rows);
  }

  private static String count(int count) {
    return Numbers.fixed(count, 0);
  }
}
