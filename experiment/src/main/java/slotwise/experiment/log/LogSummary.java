package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import slotwise.env.log.JobLog;
import slotwise.env.log.Resource;
import slotwise.env.log.SkipReason;
import slotwise.experiment.config.Key;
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
    columns
        .add(resource -> resource == Resource.MEMORY ? "memory (MiB)" : resource.key())
        .shown("", "resource");
    columns
        .add("largestJob", log::largest)
        .shown("", "largest job", amount -> Numbers.fixed(amount, amount % 1 == 0 ? 0 : 1));
    columns.add("offered", log::offered).shown("", "offered on average", 1);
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
    Paragraph counts = Paragraph.of(counts(log));
    return new Summary(
        log.size() == 0 ? List.of(counts) : List.of(counts, Paragraph.of(columns.table(""))), data);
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
    rows.add(List.of("days of submissions", Numbers.fixed((double) log.span() / DAY, 1)));
    return new Table("", 0, rows);
  }

  private static String count(int count) {
    return Numbers.fixed(count, 0);
  }
}
