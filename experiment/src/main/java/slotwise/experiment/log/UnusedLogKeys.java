package slotwise.experiment.log;

import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.log.LogOptions;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.config.Usage;
import slotwise.experiment.config.WorkloadKeys;
import slotwise.experiment.jobs.ObjectiveKeys;

/** Says which keys of a log's config have no effect. */
public final class UnusedLogKeys {
  private UnusedLogKeys() {}

  public static void find(Config config, Usage usage, UnusedKeys unused) {
    ObjectiveKeys.findUnused(config, unused);
    if (config.workloadFile().isEmpty()) {
      String reason = "it says how to read a file, and none is named";
      unused.addSection(reason, "columns");
      unused.add(
          reason,
          LogKeys.FORMAT,
          LogKeys.HEADER,
          LogKeys.DATES,
          LogKeys.TIME_ZONE,
          LogKeys.PROCESSORS);
    }
    if (!TrainingKeys.read(config).imitates()) {
      unused.add(TrainingKeys.NO_IMITATION, LogKeys.IMITATE);
    }
    if (!usage.trains()) {
      unused.addSection("only training reads those logs", WorkloadKeys.OTHER_FILE.section());
    }
    if (config.get(LogKeys.NETWORK_TYPE) == LogTraining.NetworkType.LOG_SCORER) {
      unused.add("a logScorer always starts from a rule", LogKeys.START);
    } else if (config.get(LogKeys.START) == LogTraining.Start.PRETRAINED) {
      unused.add("train.start is pretrained", TrainingKeys.INITIALISATION);
    }
    if (!config.get(DeployKeys.DEPLOYED).orElse(config.get(SiteKeys.FILE).isPresent())) {
      unused.add("no policy is scored as deployed (see eval.deployed)", DeployKeys.INTERVAL);
    }
    boolean runsGuardedRule =
        usage.runsAny(LogRules.FORECAST)
            || LogRules.describe().stream()
                .anyMatch(order -> usage.runsAny(order.name() + "-guard"));
    if (!usage.trains() && usage.savedNetworks().isEmpty() && !runsGuardedRule) {
      unused.add("no policy is run, and no rule that has a guard", LogKeys.GUARD_HOURS);
    }
  }

  /** Refuses the keys of other formats than the one that the log proved to have. */
  static void refuse(Config config, LogOptions.Format format) {
    boolean isTable = format == LogOptions.Format.CSV || format == LogOptions.Format.SACCT;
    UnusedKeys.refuse(
        config,
        "the log's format is " + Key.nameOf(format),
        setting ->
            (setting.key().equals(LogKeys.PROCESSORS.name()) && format != LogOptions.Format.SWF)
                || (setting.key().equals(LogKeys.DATES.name()) && !isTable));
  }
}
