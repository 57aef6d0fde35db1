package slotwise.experiment.log;

import java.time.ZoneId;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.GuardedLayout;
import slotwise.env.InputException;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.hpc.SyntheticLog;
import slotwise.env.io.NumberParser;
import slotwise.env.log.ColumnFormula;
import slotwise.env.log.JobLog;
import slotwise.env.log.LogField;
import slotwise.env.log.LogOptions;
import slotwise.env.log.LogReader;
import slotwise.env.log.LogWarnings;
import slotwise.env.log.Resource;
import slotwise.env.workload.DataSplit;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Setting;
import slotwise.experiment.config.TrainingKeys;

/** Reads the keys of a config that replays a job log, and the log itself. */
public final class LogConfig {

  private LogConfig() {}

  /** The config's file, or else the synthetic log. It needs no capacity. */
  public static JobLog log(Config config) {
    LogOptions options = options(config);
    if (config.workloadFile().isPresent()) {
      JobLog log = LogReader.read(config.workloadFile().get(), options);
      UnusedLogKeys.refuse(config, log.format());
      return log;
    }
    if (!options.columns().isEmpty()) {
      throw new InputException(
          "This config maps the columns of a file, and none is named. Add --workload FILE.");
    }
    return SyntheticLog.create();
  }

  public static PreparedLog replay(Config config) {
    return site(config).log();
  }

  static LogSite site(Config config) {
    JobLog log = log(config);
    LogSite site = LogSite.of(config, log);
    PreparedLog replay = site.log();
    if (replay.jobs().size() < (config.evaluatesWholeFile() ? 1 : DataSplit.FEWEST)) {
      throw new InputException(
          "%s: %d usable jobs are too few to split into training, validation and test. Give at least %d, or replay them all by eval with --set eval.part=all. 'slotwise inspect' shows which rows were skipped."
              .formatted(log.path(), replay.jobs().size(), DataSplit.FEWEST));
    }
    return site;
  }

  static InputException unknownSize(Config config, JobLog log) {
    return new InputException(
        "%s does not say how large the cluster is. Add --set %s=N with its %s, or name its slurm.conf by --set %s=FILE."
            .formatted(
                log.path(),
                LogKeys.CAPACITY,
                amountsWanted(resources(config, log)),
                SiteKeys.FILE));
  }

  /** The amount of each resource in the cluster's order, or none if neither config nor log says. */
  public static Map<Resource, Integer> capacity(Config config, JobLog log) {
    return LogSite.capacityOfFile(config, log).orElseGet(() -> statedCapacity(config, log));
  }

  /** The same, as far as cluster.capacity or the log's header says. */
  static Map<Resource, Integer> statedCapacity(Config config, JobLog log) {
    Setting amounts = config.setting(LogKeys.CAPACITY);
    boolean named = config.get(LogKeys.RESOURCES).isPresent();
    List<Resource> resources = resources(config, log);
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
              + ". cluster.resources chooses which count."
              + (count > resources.size()
                  ? LogWarnings.noGpus(log).map(why -> " " + why).orElse("")
                  : ""));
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
  static List<Resource> resources(Config config, JobLog log) {
    Optional<List<String>> names = config.get(LogKeys.RESOURCES);
    if (names.isEmpty()) {
      return log.size() == 0 ? List.of(Resource.CPU) : log.resources();
    }
    return names.get().stream().map(key -> Resource.valueOf(key.toUpperCase(Locale.ROOT))).toList();
  }

  private static String amountsWanted(List<Resource> resources) {
    String names = resources.stream().map(Resource::key).collect(Collectors.joining(","));
    return resources.size() == 1
        ? "number of " + names.toUpperCase(Locale.ROOT) + "s"
        : "amounts of " + names + ", in that order";
  }

  /** The config with the policy's own network, to fine-tune it. Another kind's changes nothing. */
  public static Config withNetworkOf(Config config, SavedPolicy policy) {
    if (!(policy.layout() instanceof GuardedLayout)) {
      return config;
    }
    return config
        .with(TrainingKeys.HIDDEN, policy.architecture().hidden())
        .with(LogKeys.START, LogTraining.Start.PRETRAINED)
        .with("%s=%s".formatted(LogKeys.NETWORK_TYPE, policy.networkType()));
  }

  private static LogOptions options(Config config) {
    Map<LogField, ColumnFormula> columns = new EnumMap<>(LogField.class);
    for (LogField field : LogField.values()) {
      String column = config.get(LogKeys.column(field));
      if (!column.equalsIgnoreCase("auto")) {
        columns.put(field, formula(field, column));
      }
    }
    return new LogOptions(
        config.get(LogKeys.FORMAT),
        config.get(LogKeys.PROCESSORS),
        config.get(LogKeys.DATES),
        config.get(LogKeys.TIME_ZONE).map(ZoneId::of),
        config.get(LogKeys.HEADER).orElse(List.of()),
        columns);
  }

  private static ColumnFormula formula(LogField field, String column) {
    if (column.equalsIgnoreCase("none")) {
      return ColumnFormula.NONE;
    }
    return field.isNumeric()
        ? ColumnFormula.parse(column).orElseThrow()
        : new ColumnFormula(List.of(column), 1);
  }
}
