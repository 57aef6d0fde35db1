package slotwise.experiment.config;

import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.agent.hpc.LogLayout;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.InputException;
import slotwise.env.cluster.Cluster;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.io.NumberParser;
import slotwise.env.io.Timestamps;
import slotwise.env.log.ColumnFormula;
import slotwise.env.log.JobLog;
import slotwise.env.log.LogField;
import slotwise.env.log.LogOptions;
import slotwise.env.log.LogReader;
import slotwise.env.log.Resource;
import slotwise.env.log.SyntheticLog;
import slotwise.env.workload.DataSplit;

/** Reads the keys of a config that replays a job log, and the log itself. */
public final class LogConfig {
  private static final String CAPACITY = "cluster.capacity";

  private LogConfig() {}

  /** The config's file, or else the synthetic log. It needs no capacity. */
  public static JobLog log(Config settings) {
    LogOptions options = options(settings);
    if (settings.workloadFile().isPresent()) {
      return LogReader.read(settings.workloadFile().get(), options);
    }
    if (!options.columns().isEmpty()) {
      throw new InputException(
          "This config maps the columns of a file, and none is named. Add --workload FILE.");
    }
    return SyntheticLog.create();
  }

  public static PreparedLog replay(Config settings) {
    PreparedLog.Estimates estimates =
        settings.get("log.estimates").choice(PreparedLog.Estimates.class);
    PreparedLog.TooLarge tooLarge = settings.get("log.tooLarge").choice(PreparedLog.TooLarge.class);
    JobLog log = log(settings);
    Map<Resource, Integer> capacity = capacity(settings, log);
    if (capacity.isEmpty()) {
      throw new InputException(
          "%s does not say how large the cluster is. Add --set %s=N with its %s."
              .formatted(log.path(), CAPACITY, amountsWanted(resources(settings, log))));
    }
    PreparedLog replay = PreparedLog.of(log, capacity, estimates, tooLarge);
    if (replay.jobs().size() < (settings.evaluatesWholeFile() ? 1 : DataSplit.FEWEST)) {
      throw new InputException(
          "%s: %d usable jobs are too few to split into training, validation and test. Give at least %d, or replay them all by eval with --set eval.part=all. 'slotwise inspect' shows which rows were skipped."
              .formatted(log.path(), replay.jobs().size(), DataSplit.FEWEST));
    }
    return replay;
  }

  /** The amount of each resource in the cluster's order, or none if neither config nor log says. */
  public static Map<Resource, Integer> capacity(Config settings, JobLog log) {
    Setting amounts = settings.get(CAPACITY);
    boolean named = !settings.get("cluster.resources").is("auto");
    List<Resource> resources = resources(settings, log);
    Map<Resource, Integer> capacity = new LinkedHashMap<>();
    if (amounts.is("auto")) {
      if (!named || resources.equals(List.of(Resource.CPU))) {
        log.statedProcessors().ifPresent(processors -> capacity.put(Resource.CPU, processors));
      }
      return capacity;
    }
    int count = amounts.items().size();
    if (count == 0 || count > resources.size() || (named && count < resources.size())) {
      throw amounts.error(
          "needs the cluster's "
              + amountsWanted(resources)
              + ". cluster.resources chooses which count.");
    }
    for (int r = 0; r < count; r++) {
      capacity.put(resources.get(r), amount(amounts, amounts.items().get(r), resources.get(r)));
    }
    return capacity;
  }

  private static int amount(Setting amounts, String item, Resource resource) {
    boolean isMemory = resource == Resource.MEMORY;
    double amount = NumberParser.mebibytes(item).orElse(0);
    if (amount < 1 || amount > Integer.MAX_VALUE || !(isMemory || item.matches("\\d+"))) {
      throw amounts.error(
          "%s, for %s, must be %s."
              .formatted(
                  item,
                  resource.key(),
                  isMemory
                      ? "MiB or a size such as 512G, below 2P"
                      : "a whole number from 1 to " + Integer.MAX_VALUE));
    }
    if (!isMemory && item.startsWith("0")) {
      throw amounts.error("a comma separates resources here. Write each amount with digits only.");
    }
    return (int) amount;
  }

  /** Those that the config names, or else those that the log's jobs hold. */
  private static List<Resource> resources(Config settings, JobLog log) {
    Setting names = settings.get("cluster.resources");
    if (names.is("auto")) {
      return log.size() == 0 ? List.of(Resource.CPU) : log.resources();
    }
    List<String> keys = Stream.of(Resource.values()).map(Resource::key).toList();
    List<Resource> resources =
        names.someOf(keys).stream()
            .map(key -> Resource.valueOf(key.toUpperCase(Locale.ROOT)))
            .toList();
    if (resources.isEmpty() || resources.get(0) == Resource.MEMORY) {
      throw names.error("must begin with cpu or gpu, in which a job's size is counted.");
    }
    return resources;
  }

  private static String amountsWanted(List<Resource> resources) {
    String names = resources.stream().map(Resource::key).collect(Collectors.joining(","));
    return resources.size() == 1
        ? "number of " + names.toUpperCase(Locale.ROOT) + "s"
        : "amounts of " + names + ", in that order";
  }

  public static LogLayout layout(Config settings, Cluster cluster) {
    Setting guard = settings.get("cluster.guardHours");
    return new LogLayout(
        cluster.resources(), guard.is("none") ? 0 : guard.whole(1, LogLayout.MAX_GUARD_HOURS));
  }

  public static List<String> rules(Setting setting) {
    List<String> names =
        setting.items().stream().map(name -> name.toLowerCase(Locale.ROOT)).distinct().toList();
    if (!names.stream().allMatch(LogRules::isRule)) {
      throw setting.error("the choices are " + LogRules.NAMES_IN_BRIEF + ".");
    }
    return names;
  }

  private static LogOptions options(Config settings) {
    Map<LogField, ColumnFormula> columns = new EnumMap<>(LogField.class);
    for (LogField field : LogField.values()) {
      Setting column = settings.get(field.key());
      if (!column.is("auto")) {
        columns.put(field, formula(field, column));
      }
    }
    Setting header = settings.get("log.header");
    return new LogOptions(
        settings.get("log.format").choice(LogOptions.Format.class),
        settings.get("log.processors").choice(LogOptions.Processors.class),
        settings.get("log.dates").choice(Timestamps.Order.class),
        header.is("none") ? List.of() : header.items(),
        columns);
  }

  private static ColumnFormula formula(LogField field, Setting column) {
    if (column.is("none")) {
      return ColumnFormula.NONE;
    }
    if (!field.isNumeric()) {
      return new ColumnFormula(List.of(column.text()), 1);
    }
    return ColumnFormula.parse(column.text())
        .orElseThrow(
            () ->
                column.error(
                    "must be auto, none, a column, or a product such as num_gpu * gpu_milli / 1000."));
  }
}
