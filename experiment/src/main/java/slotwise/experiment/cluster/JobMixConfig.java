package slotwise.experiment.cluster;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import slotwise.env.generate.ArrivalPattern;
import slotwise.env.generate.BorrowedColumns;
import slotwise.env.generate.ColumnMix;
import slotwise.env.generate.ColumnSource;
import slotwise.env.generate.Demands;
import slotwise.env.generate.Durations;
import slotwise.env.generate.JobMix;
import slotwise.env.generate.Pareto;
import slotwise.env.generate.Range;
import slotwise.env.generate.Tenants;
import slotwise.env.workload.JobFile;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Setting;
import slotwise.experiment.config.ValueType;

/** Reads the keys that say what generated jobs are like. */
final class JobMixConfig {
  static final String OWN_DEMAND = "workload.demand.";

  private JobMixConfig() {}

  /** Jobs take their further columns from the lender, if it has any. */
  static JobMix mix(Config config, Optional<JobFile> lender) {
    Range longJobs = range(config.get(ClusterKeys.LONG_DURATION));
    return new JobMix(
        config.get(ClusterKeys.SHORT_SHARE),
        range(config.get(ClusterKeys.SHORT_DURATION)),
        config
            .get(ClusterKeys.DURATION_TAIL)
            .<Durations>map(index -> new Pareto(longJobs.min(), longJobs.max(), index))
            .orElse(longJobs),
        demands(config),
        tenants(config),
        arrivals(config),
        lender
            .filter(file -> !file.columns().usable().isEmpty())
            .<ColumnSource>map(BorrowedColumns::new)
            .orElseGet(() -> columns(config)));
  }

  private static ColumnMix columns(Config config) {
    List<Double> weights = config.get(ClusterKeys.WEIGHTS).orElse(List.of());
    List<Double> shares =
        weights.isEmpty()
            ? weights
            : config
                .get(ClusterKeys.WEIGHT_SHARES)
                .orElse(Collections.nCopies(weights.size(), 1.0));
    if (shares.size() != weights.size()) {
      throw config.error(
          ClusterKeys.WEIGHT_SHARES,
          "needs one share for each of the %d in workload.weights.".formatted(weights.size()));
    }
    return new ColumnMix(
        weights,
        shares,
        config.get(ClusterKeys.DEADLINE_FACTORS).orElse(List.of()).stream().sorted().toList());
  }

  private static Demands demands(Config config) {
    List<String> resources = config.get(ClusterKeys.RESOURCES);
    Map<Integer, Range> own = new HashMap<>();
    for (Setting setting : config.under(OWN_DEMAND)) {
      String name = setting.key().substring(OWN_DEMAND.length());
      if (!resources.contains(name)) {
        throw setting.error("the cluster's resources are " + String.join(", ", resources) + ".");
      }
      own.put(resources.indexOf(name), range(config.get(ClusterKeys.DEMAND.named(name))));
    }
    return new Demands(
        range(config.get(ClusterKeys.DOMINANT_DEMAND)),
        range(config.get(ClusterKeys.OTHER_DEMAND)),
        own);
  }

  private static ArrivalPattern arrivals(Config config) {
    double burstiness = config.get(ClusterKeys.BURSTINESS);
    double swing = config.get(ClusterKeys.DAILY_SWING);
    return burstiness == 1 && swing == 0
        ? ArrivalPattern.EVEN
        : new ArrivalPattern(
            burstiness,
            config.get(ClusterKeys.BURST_SHARE),
            config.get(ClusterKeys.BURST_TICKS),
            swing,
            config.get(ClusterKeys.DAY_TICKS));
  }

  private static Tenants tenants(Config config) {
    int count = config.get(ClusterKeys.TENANTS);
    return new Tenants(
        count, ValueType.whole(0, count - 1).read(config.setting(ClusterKeys.BATCH_TENANTS)));
  }

  private static Range range(List<Integer> ends) {
    return new Range(ends.get(0), ends.get(ends.size() - 1));
  }
}
