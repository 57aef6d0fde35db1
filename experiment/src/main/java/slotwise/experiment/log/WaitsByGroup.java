package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import slotwise.env.RadixSort;
import slotwise.env.hpc.LogRecord;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.workload.Jobset;
import slotwise.eval.hpc.SizeClasses;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.result.Table;

/**
 * Waits by user, account, partition and size, and who gains and who loses between two schedules.
 */
final class WaitsByGroup {
  /**
   * A table has at most so many rows: half for those who gain most, and half for those who lose
   * most.
   */
  private static final int ROWS = 10;

  /** The waits of the jobs under one policy, in seconds. One that is not known is negative. */
  record Series(String name, IntToDoubleFunction waits) {}

  /** A step from one policy to another. */
  record Change(Series from, Series to) {}

  private record Grouping(String key, IntToLongFunction groupOf, LongFunction<String> name) {}

  private static final class Group {
    final String name;
    final Map<String, DoubleSummaryStatistics> waits = new LinkedHashMap<>();
    final int jobs;

    Group(String name, int jobs) {
      this.name = name;
      this.jobs = jobs;
    }

    OptionalDouble mean(Series series) {
      DoubleSummaryStatistics own = Objects.requireNonNull(waits.get(series.name()));
      return own.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(own.getAverage());
    }

    /** The waiting that all of its jobs together are spared. */
    double gain(Change change) {
      return jobs * (mean(change.from()).orElse(0) - mean(change.to()).orElse(0));
    }
  }

  private final Map<String, List<Group>> groups = new LinkedHashMap<>();

  WaitsByGroup(Jobset jobs, PreparedLog log, boolean showsNames, List<Series> series) {
    LogRecord names = log.record();
    for (Grouping by :
        List.of(
            new Grouping(
                "user", job -> jobs.labels(job).tenant(), named("user", names.users(), showsNames)),
            new Grouping(
                "account",
                job -> jobs.labels(job).request().account(),
                named("account", names.accounts(), showsNames)),
            new Grouping(
                "partition",
                job -> jobs.labels(job).request().partition(),
                named("partition", names.partitions(), true)),
            new Grouping(
                "size",
                job -> SizeClasses.upTo(jobs, job, log.scale()),
                upTo -> LogAmounts.sizeClass(log, upTo)))) {
      groups.put(by.key(), tally(jobs.size(), by, series));
    }
  }

  /** Every group, with its mean and longest wait under every policy. */
  Fields data() {
    var data = new Fields();
    groups.forEach((key, list) -> data.put(key, list.stream().map(WaitsByGroup::dataOf).toList()));
    return data;
  }

  /** A table for each way of grouping that tells jobs apart. The change chooses its rows. */
  List<Table> tables(List<Series> shown, Optional<Change> change) {
    List<Table> tables = new ArrayList<>();
    groups.forEach(
        (key, all) -> {
          if (all.size() > 1) {
            List<Group> rows =
                all.size() <= ROWS
                    ? all
                    : change.map(one -> extremes(all, one)).orElseGet(() -> busiest(all));
            var columns = new Columns<>(rows);
            columns.add(group -> group.name).shown("", key);
            columns.add(group -> group.jobs).shown("", "jobs", 0);
            shown.forEach(
                series ->
                    columns
                        .add(group -> group.mean(series))
                        .shown("", series.name(), Numbers::duration));
            String which = change.isPresent() ? "who gain and lose most" : "with the most jobs";
            tables.add(
                columns.table(
                    "Mean wait by "
                        + key
                        + (all.size() <= ROWS
                            ? ""
                            : ", for the %d of %s %s"
                                .formatted(ROWS, Numbers.fixed(all.size(), 0), which))));
          }
        });
    return tables;
  }

  /** Who gains and who loses, for each way of grouping that tells jobs apart. */
  List<String> sentences(Change change) {
    List<Group> sizes = Objects.requireNonNull(groups.get("size"));
    int jobs = sizes.stream().mapToInt(group -> group.jobs).sum();
    Function<Series, String> overall =
        series ->
            Numbers.duration(
                sizes.stream().mapToDouble(group -> group.jobs * group.mean(series).orElse(0)).sum()
                    / jobs);
    List<String> lines = new ArrayList<>();
    lines.add(
        "From %s to %s, the mean wait goes from %s to %s."
            .formatted(
                change.from().name(),
                change.to().name(),
                overall.apply(change.from()),
                overall.apply(change.to())));
    groups.forEach(
        (key, all) -> {
          List<Group> ranked =
              all.stream()
                  .sorted(Comparator.comparingDouble(group -> -group.gain(change)))
                  .toList();
          List<Group> winners = ranked.stream().filter(group -> group.gain(change) > 0).toList();
          List<Group> losers = ranked.stream().filter(group -> group.gain(change) < 0).toList();
          if (all.size() > 1 && winners.size() + losers.size() > 0) {
            lines.add(
                "Of %s, the wait is shorter for %s and longer for %s."
                    .formatted(
                        Numbers.count(all.size(), key),
                        count(winners, 0, change),
                        count(losers, losers.size() - 1, change)));
          }
        });
    return lines;
  }

  private static String count(List<Group> groups, int most, Change change) {
    if (groups.isEmpty()) {
      return "none";
    }
    Group group = groups.get(most);
    return "%s (%s%s, from %s to %s)"
        .formatted(
            Numbers.fixed(groups.size(), 0),
            groups.size() == 1 ? "" : "above all ",
            group.name,
            Numbers.duration(group.mean(change.from()).orElse(0)),
            Numbers.duration(group.mean(change.to()).orElse(0)));
  }

  private static List<Group> extremes(List<Group> all, Change change) {
    List<Group> ranked =
        all.stream().sorted(Comparator.comparingDouble(group -> -group.gain(change))).toList();
    return Stream.concat(
            ranked.stream().limit(ROWS / 2), ranked.stream().skip((long) ranked.size() - ROWS / 2))
        .toList();
  }

  private static List<Group> busiest(List<Group> all) {
    return all.stream().sorted(Comparator.comparingInt(group -> -group.jobs)).limit(ROWS).toList();
  }

  private static List<Group> tally(int jobs, Grouping by, List<Series> series) {
    List<Group> found = new ArrayList<>();
    for (int[] members : RadixSort.groups(jobs, by.groupOf())) {
      var group = new Group(by.name().apply(by.groupOf().applyAsLong(members[0])), members.length);
      series.forEach(one -> group.waits.put(one.name(), knownWaits(one, members)));
      found.add(group);
    }
    return found;
  }

  private static DoubleSummaryStatistics knownWaits(Series series, int[] jobs) {
    var waits = new DoubleSummaryStatistics();
    for (int job : jobs) {
      double wait = series.waits().applyAsDouble(job);
      if (wait >= 0) {
        waits.accept(wait);
      }
    }
    return waits;
  }

  private static Fields dataOf(Group group) {
    var means = new Fields();
    var longest = new Fields();
    group.waits.forEach(
        (policy, waits) -> {
          means.put(policy, waits.getCount() == 0 ? null : waits.getAverage());
          longest.put(policy, waits.getCount() == 0 ? null : Math.round(waits.getMax()));
        });
    return new Fields()
        .with("name", group.name)
        .with("jobs", group.jobs)
        .with("meanWait", means)
        .with("maxWait", longest);
  }

  private static LongFunction<String> named(String thing, List<String> names, boolean showsNames) {
    return number ->
        showsNames && !names.get((int) number).isEmpty()
            ? names.get((int) number)
            : thing + " " + (number + 1);
  }
}
