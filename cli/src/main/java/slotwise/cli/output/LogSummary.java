package slotwise.cli.output;

import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Optional;
import slotwise.env.log.JobLog;
import slotwise.env.log.Resource;
import slotwise.env.log.SkipReason;
import slotwise.experiment.config.Key;

/** Prints what a job log holds. */
public final class LogSummary {
  private static final double DAY = 86_400;

  private LogSummary() {}

  /** The capacity holds only the resources whose amount is known. */
  public static void print(
      JobLog log, Map<Resource, Integer> capacity, Format format, PrintWriter out) {
    format.print(out, to -> printTable(log, capacity, to), () -> toJson(log, capacity));
  }

  static JsonObject byReason(Map<SkipReason, Integer> skipped) {
    var json = new JsonObject();
    skipped.forEach((reason, rows) -> json.addProperty(Key.nameOf(reason), rows));
    return json;
  }

  private static JsonObject toJson(JobLog log, Map<Resource, Integer> capacity) {
    var json = new JsonObject();
    json.addProperty("format", Key.nameOf(log.format()));
    json.addProperty("rows", log.rows());
    json.addProperty("jobs", log.size());
    json.addProperty("skipped", log.rows() - log.size());
    json.add("skippedByReason", byReason(log.skipped()));
    json.addProperty("widest", log.widest());
    json.addProperty("users", log.users());
    json.addProperty("spanSeconds", log.span());
    json.addProperty("jobsWithoutEstimate", log.jobsWithoutEstimate());
    json.addProperty("jobsOverEstimate", log.jobsOverEstimate());
    json.addProperty(
        "offeredLoad",
        log.resources().stream()
            .flatMap(resource -> load(log, capacity, resource).stream())
            .max(Double::compare)
            .orElse(null));
    var resources = new JsonObject();
    for (Resource resource : log.resources()) {
      var figures = new JsonObject();
      figures.addProperty("largestJob", log.largest(resource));
      figures.addProperty("offered", offered(log, resource).orElse(null));
      figures.addProperty("capacity", capacity.get(resource));
      figures.addProperty("offeredLoad", load(log, capacity, resource).orElse(null));
      resources.add(resource.key(), figures);
    }
    json.add("resources", resources);
    return json;
  }

  private static void printTable(JobLog log, Map<Resource, Integer> capacity, PrintWriter out) {
    var counts = new TextTable();
    counts.add("format", Key.nameOf(log.format()));
    counts.add("rows", count(log.rows()));
    counts.add("jobs", count(log.size()));
    counts.add("  without an estimate", count(log.jobsWithoutEstimate()));
    counts.add("  that ran past their estimate", count(log.jobsOverEstimate()));
    counts.add("skipped rows", count(log.rows() - log.size()));
    log.skipped().forEach((reason, rows) -> counts.add("  " + reason.reason(), count(rows)));
    counts.add("users", count(log.users()));
    counts.add("days of submissions", TextTable.fixed((double) log.span() / DAY, 1));
    counts.print(out);
    if (log.size() == 0) {
      return;
    }
    var resources = new TextTable();
    resources.add("resource", "largest job", "offered on average", "capacity", "offered load");
    for (Resource resource : log.resources()) {
      resources.add(
          resource == Resource.MEMORY ? "memory (MiB)" : resource.key(),
          TextTable.fixed(log.largest(resource), log.largest(resource) % 1 == 0 ? 0 : 1),
          offered(log, resource).map(amount -> TextTable.fixed(amount, 1)).orElse("-"),
          Optional.ofNullable(capacity.get(resource)).map(LogSummary::count).orElse("not given"),
          load(log, capacity, resource)
              .map(share -> TextTable.fixed(100 * share, 1) + "%")
              .orElse("-"));
    }
    out.println();
    resources.print(out);
  }

  private static Optional<Double> offered(JobLog log, Resource resource) {
    return log.offered(resource).stream().boxed().findAny();
  }

  private static Optional<Double> load(
      JobLog log, Map<Resource, Integer> capacity, Resource resource) {
    return Optional.ofNullable(capacity.get(resource))
        .flatMap(amount -> offered(log, resource).map(busy -> busy / amount));
  }

  private static String count(int count) {
    return TextTable.fixed(count, 0);
  }
}
