package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import slotwise.agent.Policy;
import slotwise.agent.rules.Variant;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.site.SlurmConf;
import slotwise.env.site.SlurmSetup;
import slotwise.eval.Contender;
import slotwise.eval.hpc.RecordedWaits;
import slotwise.eval.hpc.WaitFit;
import slotwise.experiment.config.Config;
import slotwise.experiment.jobs.ObjectiveKeys;

/**
 * The built-in rules as they apply to one site, and how near each comes to the waits that its log
 * records. Fits are always those of the site as it is, whatever the config asks to change.
 */
public final class SiteRules {
  /** Schedulers that sites really run. The default baselines gain the closest of them. */
  private static final List<String> CUSTOMARY =
      List.of(LogRules.EASY, "fcfs", "fcfs-firstfit", "sjf-easy", "saf-firstfit", LogRules.SLURM);

  /** A rule, and its fit to the recorded waits. */
  record Fit(String rule, WaitFit waits) {}

  private final Config config;
  private final LogSite site;
  private final SlurmSetup setup;
  private final SlurmConf changedConf;
  private final Optional<RecordedWaits> recorded;
  private final Map<String, Fit> fits = new HashMap<>();
  private @Nullable OptionalLong uptime;

  SiteRules(Config config, LogSite site) {
    this.config = config;
    this.site = site;
    setup = SlurmSetups.read(config, site);
    changedConf = SiteKeys.changed(setup.conf(), config.setting(SiteKeys.SETTINGS));
    recorded = RecordedWaits.of(site.today());
  }

  Objective objective() {
    return ObjectiveKeys.read(config);
  }

  LogSite site() {
    return site;
  }

  /** How policies would do on this site's Slurm, if the config asks that. */
  Optional<Deployment> deployment() {
    return config.get(DeployKeys.DEPLOYED).orElse(site.slurmConf().isPresent())
        ? Optional.of(
            new Deployment(
                config,
                site.log(),
                setupWith(changedConf),
                SlurmSetups.notes(config, site, changedConf)))
        : Optional.empty();
  }

  Optional<RecordedWaits> recorded() {
    return recorded;
  }

  boolean showsNames() {
    return config.get(SiteKeys.NAMES);
  }

  /**
   * The config's baselines, with slurm if a key sets it up. The default ones gain it for a
   * slurm.conf too, the closest rule, and the objective's own.
   */
  List<String> baselines() {
    List<String> listed = config.get(LogKeys.BASELINES);
    boolean isDefault = listed.equals(LogKeys.BASELINES.defaultValue());
    boolean runsSlurm =
        (isDefault && site.slurmConf().isPresent())
            || Stream.of(SiteKeys.SETTINGS, SiteKeys.SHARES, SiteKeys.QOS)
                .anyMatch(key -> !config.get(key).equals(key.defaultValue()));
    Optional<Fit> closest = isDefault ? closest(CUSTOMARY) : Optional.empty();
    return Stream.of(
            listed.stream(),
            LogRules.madeFor(objective()).stream().filter(rule -> isDefault),
            Stream.of(LogRules.SLURM).filter(slurm -> runsSlurm),
            closest.map(Fit::rule).stream())
        .flatMap(Function.identity())
        .distinct()
        .toList();
  }

  Contender<ClusterState> contender(String name) {
    Variant<ClusterState> rule = rule(name, site.log(), changedConf);
    return new Contender<>(name, false, rule.settings(), rule.policies());
  }

  /**
   * Whether the config asks what would happen if the nodes, or this rule's settings, were others.
   */
  boolean changes(String rule) {
    return site.isChanged()
        || (rule.equals(LogRules.SLURM) && !config.get(SiteKeys.SETTINGS).isEmpty());
  }

  /** What a rule does with the log's last so many jobs at the site as it is. */
  Schedule replayToday(String name, int jobs) {
    return RecordedWaits.replayLast(jobs, site.today(), today(name));
  }

  /** Of these built-in rules, the one whose waits differ least from the recorded ones. */
  synchronized Optional<Fit> closest(List<String> names) {
    return recorded.flatMap(
        waits ->
            names.stream()
                .map(
                    name ->
                        fits.computeIfAbsent(name, unused -> new Fit(name, waits.fit(today(name)))))
                .min(Comparator.comparingDouble(fit -> fit.waits().error())));
  }

  /** What a reader must know of the cluster, and of the slurm rule if it is among these. */
  List<String> notes(List<String> rules) {
    List<String> notes = new ArrayList<>(site.assumptions());
    if (rules.contains(LogRules.SLURM)) {
      notes.addAll(SlurmSetups.notes(config, site, changedConf));
      if (uptime().isPresent()) {
        notes.add(
            "No file says when Slurm's timers fire, so the slurm rule takes the phase that best fits the first 70% of the jobs.");
      }
    }
    if (rules.stream().anyMatch(this::changes)) {
      notes.add(
          "A rule's name followed by 'today' stands for the site as it is, without cluster.addNodes and slurm.settings.");
    }
    return notes;
  }

  private Policy<ClusterState> today(String name) {
    return rule(name, site.today(), setup.conf()).policies().get();
  }

  private Variant<ClusterState> rule(String name, PreparedLog log, SlurmConf conf) {
    if (name.equals(LogRules.FORECAST)) {
      return LogRules.forecast(PretrainedPolicy.predictor(), LogKeys.guardOf(config));
    }
    return name.equals(LogRules.SLURM)
        ? LogRules.slurm(setupWith(conf), log.scale())
        : LogRules.named(name, log.cluster(), log.scale(), LogKeys.guardOf(config));
  }

  private SlurmSetup setupWith(SlurmConf conf) {
    return setup.withConf(conf).withUptime(uptime().orElse(0));
  }

  private synchronized OptionalLong uptime() {
    if (uptime == null) {
      uptime = recorded.map(waits -> waits.slurmUptime(setup)).orElse(OptionalLong.empty());
    }
    return uptime;
  }
}
