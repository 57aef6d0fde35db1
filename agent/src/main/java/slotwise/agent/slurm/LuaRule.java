package slotwise.agent.slurm;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import slotwise.agent.Policy;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.agent.rules.hpc.SiteFactors;
import slotwise.agent.rules.hpc.SlurmRule;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.LogScale;
import slotwise.env.io.Resources;
import slotwise.env.site.SlurmSetup;

/**
 * A rule as a job_submit.lua and some lines of slurm.conf. The script sets a job's site factor
 * once, so only an order that depends on nothing but the request can be written so.
 */
public final class LuaRule {
  /** The only priority plugin that heeds site factors. */
  public static final String MULTIFACTOR = "PriorityType=priority/multifactor";

  /** What the script begins with, before the rule's name. */
  public static final String BEGINNING = "-- Slotwise's rule ";

  private static final String WHICH =
      "sjf, saf or fcfs, alone or followed by -firstfit, -easy or a guard of up to 720 hours such as -guard-24h";

  private static final Pattern NAME =
      Pattern.compile("(fcfs|sjf|saf)(|-firstfit|-easy|-guard-(\\d{1,3})h)");

  // The factor falls by so much each time that a job's cost doubles, until it reaches 0.
  private static final int PER_DOUBLING = 10_000;
  private static final int DOUBLINGS = 32;

  /** Under a guard, age makes up for all the doublings in so many times the guard's hours. */
  private static final int GUARDS_TO_FULL_AGE = 8;

  /** The most that Slurm takes for bf_min_age_reserve. */
  private static final int MAX_HOURS = 720;

  private final String name;
  private final boolean countsMinutes;
  private final boolean countsCpus;
  private final boolean backfills;
  private final boolean ages;
  private final int hoursToReserve;

  private LuaRule(Matcher parts) {
    name = parts.group();
    countsMinutes = !parts.group(1).equals("fcfs");
    countsCpus = parts.group(1).equals("saf");
    backfills = !parts.group(2).isEmpty();
    ages = parts.group(3) != null;
    hoursToReserve =
        ages
            ? Integer.parseInt(parts.group(3))
            : parts.group(2).equals("-firstfit") ? MAX_HOURS : 0;
  }

  /** Empty if no such rule can be written for Slurm. */
  public static Optional<LuaRule> find(String name) {
    return Optional.of(NAME.matcher(name.equals(LogRules.EASY) ? "fcfs-easy" : name))
        .filter(Matcher::matches)
        .map(LuaRule::new)
        .filter(rule -> rule.hoursToReserve <= MAX_HOURS);
  }

  /** Refuses a name that is no such rule. */
  public static LuaRule named(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new InputException(
                    "%s cannot be written as job_submit.lua, which ranks a job once, by its request alone. Export %s. 'slotwise steer' runs other rules and learned policies."
                        .formatted(name, WHICH)));
  }

  /** Whether this is some rule's script, with nothing added or changed. */
  public static boolean isUnedited(String text) {
    return text.startsWith(BEGINNING)
        && find(text.substring(BEGINNING.length()).split("\\.", 2)[0])
            .filter(rule -> rule.script().equals(text))
            .isPresent();
  }

  /** What to put in slurm.conf, in place of any lines with the same keys. */
  public List<String> settings() {
    List<String> lines = new ArrayList<>(List.of("JobSubmitPlugins=lua"));
    lines.addAll(priorities());
    if (backfills) {
      lines.add("SchedulerParameters=" + reservation());
    }
    return lines;
  }

  /** The text of job_submit.lua, which begins with its settings as a comment. */
  public String script() {
    return Resources.text(LuaRule.class, "job_submit.lua")
        .formatted(
            name,
            String.join("\n--   ", settings()),
            PER_DOUBLING,
            DOUBLINGS,
            countsCpus ? "cpus * minutes" : countsMinutes ? "minutes" : "1");
  }

  /** The slurm rule on a site that has installed the script and its settings. */
  public Policy<ClusterState> replayed(SlurmSetup setup, LogScale scale) {
    return new SlurmRule(
        setup.with(priorities()).with(List.of(reservation())),
        scale,
        state ->
            new SiteFactors() {
              @Override
              public long atSubmission(int slot) {
                return siteFactor(
                    Math.ceil((double) state.demand(slot, 0) / scale.unitsPerProcessor()),
                    Math.ceil(state.estimate(slot) / 60.0));
              }
            });
  }

  /** What the script works out. */
  public long siteFactor(double cpus, double minutes) {
    double cost = Math.max(1, (countsCpus ? cpus : 1) * (countsMinutes ? minutes : 1));
    return Math.max(0, Math.round(PER_DOUBLING * (DOUBLINGS - Math.log(cost) / Math.log(2))));
  }

  private List<String> priorities() {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "SchedulerType=sched/" + (backfills ? "backfill" : "builtin"),
                MULTIFACTOR,
                "PriorityWeightJobSize=0",
                "PriorityWeightAge=" + (ages ? PER_DOUBLING * DOUBLINGS : 0)));
    if (ages) {
      lines.add("PriorityMaxAge=" + Math.max(1, GUARDS_TO_FULL_AGE * hoursToReserve) + ":00:00");
    }
    return lines;
  }

  private String reservation() {
    return "bf_min_age_reserve=" + TimeUnit.HOURS.toSeconds(hoursToReserve);
  }
}
