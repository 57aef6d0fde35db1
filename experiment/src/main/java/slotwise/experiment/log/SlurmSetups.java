package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import slotwise.env.hpc.LogRecord;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.site.ShareTree;
import slotwise.env.site.SlurmConf;
import slotwise.env.site.SlurmDatabase;
import slotwise.env.site.SlurmSetup;
import slotwise.env.workload.JobLabels;
import slotwise.experiment.config.Config;

/** Gathers what the slurm rule knows of a site from the config's files. */
final class SlurmSetups {
  private SlurmSetups() {}

  static SlurmSetup read(Config config, LogSite site) {
    LogRecord names = site.today().record();
    Map<String, Integer> qos =
        config.get(SiteKeys.QOS).map(SlurmDatabase::qosPriorities).orElse(Map.of());
    return new SlurmSetup(
        site.slurmConf().orElse(SlurmConf.DEFAULTS),
        site.partitions().stream()
            .map(one -> new SlurmSetup.Rank(one.tier(), one.jobFactor()))
            .toList(),
        // Those that no job has come last, since the highest of all sets the scale.
        Stream.concat(
                names.qos().stream().map(name -> qos.getOrDefault(name, 0)), qos.values().stream())
            .toList(),
        shares(config, site.today()),
        0);
  }

  /** What the rule leaves out or takes for granted at this site. */
  static List<String> notes(Config config, LogSite site, SlurmConf conf) {
    List<String> notes = new ArrayList<>();
    if (site.slurmConf().isEmpty()) {
      notes.add(
          "The slurm rule has Slurm's default settings, since cluster.file is no slurm.conf.");
    }
    if (!conf.notModelled().isEmpty()) {
      notes.add(
          "The slurm rule does not model these settings: "
              + String.join(", ", conf.notModelled())
              + ".");
    }
    SlurmConf.Priorities priorities = conf.priorities();
    if (priorities.isMultifactor() && priorities.fairShareWeight() > 0) {
      notes.add(
          "The slurm rule's fair share starts from no usage"
              + (config.get(SiteKeys.SHARES).isEmpty()
                  ? ", and takes all shares as equal unless you give " + SiteKeys.SHARES + "."
                  : "."));
    }
    if (priorities.isMultifactor()
        && priorities.qosWeight() > 0
        && config.get(SiteKeys.QOS).isEmpty()) {
      notes.add(
          "The slurm rule gives every quality of service the same priority unless you give "
              + SiteKeys.QOS
              + ".");
    }
    return notes;
  }

  private static ShareTree shares(Config config, PreparedLog log) {
    LogRecord names = log.record();
    int users = names.users().size();
    Set<Long> seen = new HashSet<>();
    List<SlurmDatabase.Member> active = new ArrayList<>();
    int[] latestAccount = new int[users]; // Spares most jobs the set.
    Arrays.fill(latestAccount, -1);
    for (int job = 0; job < log.jobs().size(); job++) {
      JobLabels labels = log.jobs().labels(job);
      int account = labels.request().account();
      int user = labels.tenant();
      if (latestAccount[user] != account && seen.add((long) account * users + user)) {
        active.add(
            new SlurmDatabase.Member(names.accounts().get(account), names.users().get(user)));
      }
      latestAccount[user] = account;
    }
    return ShareTree.of(
        config.get(SiteKeys.SHARES).map(SlurmDatabase::shares).orElse(Map.of()),
        names.accounts(),
        names.users(),
        active);
  }
}
