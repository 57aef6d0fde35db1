package slotwise.agent.rules.hpc;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.agent.Policy;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.agent.network.Network;
import slotwise.agent.rules.RuleInfo;
import slotwise.agent.rules.Variant;
import slotwise.agent.rules.hpc.Backfilling.Mode;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.QueueSearch;
import slotwise.env.objective.Percentile;
import slotwise.env.objective.WaitLimit;
import slotwise.env.site.SlurmSetup;
import slotwise.env.workload.JobColumn;

/** The rules for a log replay by name: every {@link Priority} with every kind of backfilling. */
public final class LogRules {
  public static final String EASY = "easy";
  public static final String SLURM = "slurm";
  public static final String FORECAST = "forecast";
  public static final String NAMES_IN_BRIEF =
      "easy, easy++, conservative, slurm, forecast, or one of fcfs, sjf, saf, f1, wfp3, unicep, hrrn, wsjf, wsaf, edf and dsaf, alone or followed by -firstfit, -easy, -guard or a fixed guard such as -guard-24h";

  private static final String EASY_PLUS_PLUS = "easy++";
  private static final String CONSERVATIVE = "conservative";

  private static final Pattern NAME =
      Pattern.compile(
          Stream.of(Priority.values()).map(Priority::key).collect(Collectors.joining("|", "(", ")"))
              + "(|-firstfit|-easy|-guard(?:-(\\d{1,5})h)?)");

  private LogRules() {}

  public static boolean isRule(String name) {
    return List.of(EASY, EASY_PLUS_PLUS, CONSERVATIVE, SLURM, FORECAST).contains(name)
        || NAME.matcher(name).matches();
  }

  /** The rules with names of their own, then each order, then each suffix for an order. */
  public static List<RuleInfo> describe() {
    return Stream.of(
            Stream.of(
                new RuleInfo(
                    EASY,
                    "EASY backfilling: jobs start in order of arrival, and a later one may pass if it does not delay the oldest. The same as fcfs-easy."),
                new RuleInfo(
                    EASY_PLUS_PLUS,
                    "EASY++: easy with each run time predicted from the user's last two, and the shortest job backfilled first."),
                new RuleInfo(
                    CONSERVATIVE,
                    "Conservative backfilling: each job is promised a start when it arrives, and no other job may delay that."),
                new RuleInfo(
                    SLURM,
                    "Slurm's priorities, main loop and backfill, as the slurm.conf in cluster.file sets them, or else with Slurm's defaults."),
                new RuleInfo(
                    FORECAST,
                    "The least work for its urgency first, by the run-time predictor of the policy that it is compared with, and guarded as -guard is.")),
            Stream.of(Priority.values()).map(order -> new RuleInfo(order.key(), order.description)),
            Stream.of(Mode.values())
                .filter(mode -> mode != Mode.NONE)
                .map(mode -> new RuleInfo("ORDER" + mode.suffix, mode.description)))
        .flatMap(Function.identity())
        .toList();
  }

  /**
   * The customary rule of a built-in objective, and stronger ones. A plain objective needs none.
   */
  public static List<String> madeFor(Objective objective) {
    Objective base = WaitLimit.baseOf(objective);
    if (base instanceof Percentile) {
      return List.of("hrrn-easy", "hrrn-guard");
    }
    Set<JobColumn> columns = base.columns().orElse(Set.of());
    if (columns.contains(JobColumn.DEADLINE)) {
      return List.of("edf-easy", "dsaf-firstfit", "dsaf-guard");
    }
    return columns.contains(JobColumn.WEIGHT)
        ? List.of("wsjf-easy", "wsaf-firstfit", "wsaf-guard")
        : List.of();
  }

  public static Variant<ClusterState> slurm(SlurmSetup setup, LogScale scale) {
    return new Variant<>("", () -> new SlurmRule(setup, scale, state -> SiteFactors.NONE));
  }

  public static Policy<ClusterState> easy() {
    return new Backfilling(Priority.FCFS.order(new LogScale(1, 0)), Mode.EASY, 0);
  }

  public static Variant<ClusterState> forecast(Predictor predictor, GuardSetting guard) {
    Network network = predictor.newNetwork();
    return new Variant<>(guard.inWords(), () -> new ForecastFirst(network, guard));
  }

  /** Any rule but {@link #forecast}. The guard is for those that end in -guard. */
  public static Variant<ClusterState> named(
      String name, HpcCluster cluster, LogScale scale, GuardSetting guard) {
    if (name.equals(CONSERVATIVE)) {
      return new Variant<>("", Conservative::new);
    }
    if (name.equals(EASY_PLUS_PLUS)) {
      return new Variant<>("", EasyPlusPlus::new);
    }
    if (name.equals(SLURM)) {
      return slurm(SlurmSetup.DEFAULTS, scale);
    }
    Matcher parts = NAME.matcher(name.equals(EASY) ? "fcfs-easy" : name);
    if (!parts.matches()) {
      throw new IllegalArgumentException("No rule is named " + name);
    }
    Priority priority = Priority.valueOf(parts.group(1).toUpperCase(Locale.ROOT));
    QueueSearch.Order order = priority.order(scale);
    Mode mode =
        Stream.of(Mode.values())
            .filter(one -> one.suffix.equals(parts.group(2)))
            .findFirst()
            .orElse(Mode.GUARD);
    if (mode != Mode.GUARD) {
      return new Variant<>("", () -> priority.withKeys(new Backfilling(order, mode, 0)));
    }
    if (parts.group(3) == null) {
      return new Variant<>(guard.inWords(), () -> priority.withKeys(new Guarded(order, guard)));
    }
    int hours = Integer.parseInt(parts.group(3));
    return new Variant<>(
        "guards the oldest job after " + hours + " h",
        () -> priority.withKeys(new Backfilling(order, mode, TimeUnit.HOURS.toSeconds(hours))));
  }
}
