package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.agent.slurm.LuaRule;
import slotwise.agent.slurm.QueueOrder;
import slotwise.agent.slurm.ReplayedSteering;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.site.SlurmSetup;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobColumn;
import slotwise.env.workload.Jobset;
import slotwise.eval.Comparison;
import slotwise.eval.Contender;
import slotwise.eval.Evaluator;
import slotwise.eval.PolicyResult;
import slotwise.eval.hpc.LogMetrics;
import slotwise.eval.stats.Outcome;
import slotwise.experiment.code.JavaSource;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.jobs.ObjectiveColumns;
import slotwise.experiment.jobs.ObjectiveKeys;
import slotwise.experiment.result.Comparisons;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Summary.Paragraph;
import slotwise.experiment.result.Table;
import slotwise.experiment.verdict.Findings;

/** Scores policies as they would run on a site's Slurm, and says what to do about it. */
final class Deployment {
  /** It is always tried, so that a site sees what it could have with no daemon. */
  private static final String USUAL_RULE = "saf-guard-24h";

  private static final String TITLE =
      "As deployed on Slurm, which takes only the order of the queue from a policy";

  /**
   * One way to run one policy.
   *
   * @param steps the sentences that end with its command
   */
  private record Way(
      Contender<ClusterState> contender, boolean needsDaemon, String steps, String command) {}

  private final Config config;
  private final PreparedLog log;
  private final SlurmSetup setup;
  private final Objective objective;
  private final List<String> siteNotes;

  /** The notes say what the slurm rule leaves out at this site. */
  Deployment(Config config, PreparedLog log, SlurmSetup setup, List<String> notes) {
    this.config = config;
    this.log = log;
    this.setup = setup;
    objective = ObjectiveKeys.read(config);
    siteNotes = notes;
  }

  Findings addTo(
      Findings findings,
      List<Contender<ClusterState>> asked,
      Evaluator<ClusterState, Jobset, Schedule, LogMetrics> evaluator,
      List<Jobset> jobsets) {
    List<String> notes = new ArrayList<>(siteNotes);
    List<Way> ways = waysToRun(asked, notes::add);
    ColumnNames further = log.jobs().columns();
    if (ways.stream().anyMatch(Way::needsDaemon)
        && (further.has(JobColumn.WEIGHT) || further.has(JobColumn.DEADLINE))) {
      notes.add(
          "A steered policy sees no weights or deadlines, since slotwise steer reads none from Slurm.");
    }
    var slurm =
        new Contender<>(LogRules.SLURM, false, "", LogRules.slurm(setup, log.scale()).policies());
    Comparison<LogMetrics> comparison =
        evaluator.compare(
            Stream.concat(Stream.of(slurm), ways.stream().map(Way::contender)).toList(),
            jobsets,
            (name, schedules) -> {});

    Optional<Way> best = best(ways, comparison);
    List<String> advice =
        best.map(way -> advise(way, comparison)).orElseGet(() -> adviseNothing(comparison));
    var columns = Comparisons.newColumns(comparison);
    ObjectiveColumns.add(columns.of(result -> result.metrics().overall()), objective, further);
    LogFindings.addWaits(columns.of(result -> result.metrics().all()));
    Table table = columns.table(TITLE, Comparisons.BEST_FIRST);
    List<String> newNotes =
        notes.stream().filter(note -> !findings.notes().contains(note)).toList();
    List<String> conclusions = joined(findings.conclusions(), advice);

    Summary summary = findings.summary();
    summary.data().put("verdict", conclusions);
    summary
        .data()
        .put(
            "deployed",
            new Fields()
                .with("results", columns.rows())
                .with("notes", notes)
                .with("recommended", best.map(way -> way.contender.name()))
                .with("command", best.map(Way::command)));
    return new Findings(
        new Summary(
            joined(
                summary.paragraphs(),
                List.of(Paragraph.of(TITLE + ":", table), Paragraph.of(newNotes, advice))),
            summary.data(),
            summary.rows()),
        joined(findings.tables(), List.of(table)),
        joined(findings.notes(), newNotes),
        findings.verdict(),
        conclusions);
  }

  private List<Way> waysToRun(List<Contender<ClusterState>> asked, Consumer<String> notes) {
    Stream<Way> scripts =
        Stream.concat(asked.stream().map(Contender::name), Stream.of(USUAL_RULE))
            .distinct()
            .flatMap(name -> LuaRule.find(name).map(rule -> asScript(name, rule)).stream());
    Stream<Way> steered =
        asked.stream()
            .filter(policy -> !policy.name().equals(LogRules.SLURM) && canSteer(policy, notes))
            .map(this::steered);
    return Stream.concat(scripts, steered).toList();
  }

  private boolean canSteer(Contender<ClusterState> policy, Consumer<String> notes) {
    try {
      QueueOrder.requireUsable(policy.name(), policy.policies().get(), log.cluster());
      return true;
    } catch (InputException e) {
      notes.accept(String.valueOf(e.getMessage()));
      return false;
    }
  }

  private Way asScript(String name, LuaRule rule) {
    return new Way(
        new Contender<>(name + " in Lua", false, "", () -> rule.replayed(setup, log.scale())),
        false,
        "To get the script and its lines for slurm.conf, run:",
        "slotwise export " + name + " --out job_submit.lua");
  }

  private Way steered(Contender<ClusterState> policy) {
    int interval = config.get(DeployKeys.INTERVAL);
    GuardSetting guard = LogKeys.guardOf(config);
    return new Way(
        new Contender<>(
            policy.name() + " steered",
            policy.learned(),
            "",
            () -> ReplayedSteering.of(policy.policies().get(), log, setup, interval)),
        true,
        "Steering needs "
            + LuaRule.MULTIFACTOR
            + " in slurm.conf. To watch first, leave out --apply from:",
        "slotwise steer "
            + forAShell(policy.name())
            + (interval == DeployKeys.INTERVAL.defaultValue() ? "" : " --interval " + interval)
            + (guard.equals(GuardSetting.AUTO) ? "" : " --guard-hours " + guard)
            + (policy.learned() ? featuresOption() : "")
            + " --apply");
  }

  private String featuresOption() {
    return config.get(TrainingKeys.FEATURES).map(config::code).orElse(null)
            instanceof JavaSource file
        ? " --features " + forAShell(file.place())
        : "";
  }

  /**
   * Of the ways that clearly beat Slurm and starve no job. A daemon must clearly beat a script too.
   */
  private static Optional<Way> best(List<Way> ways, Comparison<LogMetrics> comparison) {
    Function<Way, PolicyResult<LogMetrics>> result = way -> comparison.of(way.contender.name());
    PolicyResult<LogMetrics> slurm = comparison.of(LogRules.SLURM);
    List<Way> gains =
        ways.stream()
            .filter(
                way ->
                    beats(result.apply(way), slurm, comparison)
                        && !starves(result.apply(way), slurm))
            .sorted(Comparator.comparing(result, Comparisons.BEST_FIRST))
            .toList();
    return gains.stream()
        .filter(
            way ->
                !way.needsDaemon
                    && !beats(result.apply(gains.get(0)), result.apply(way), comparison))
        .findFirst()
        .or(() -> gains.stream().findFirst());
  }

  private List<String> advise(Way way, Comparison<LogMetrics> comparison) {
    return List.of(
        "Slotwise recommends " + besideSlurm(comparison.of(way.contender.name()), comparison),
        way.steps,
        way.command);
  }

  private List<String> adviseNothing(Comparison<LogMetrics> comparison) {
    PolicyResult<LogMetrics> slurm = comparison.of(LogRules.SLURM);
    PolicyResult<LogMetrics> other =
        comparison.ranked().stream().filter(one -> !one.equals(slurm)).findFirst().orElseThrow();
    String reason;
    if (other.score() >= slurm.score()) {
      reason = "That is no gain";
    } else if (starves(other, slurm)) {
      reason = "That wait is over " + LogMetrics.WAIT_LIMIT + " times slurm's";
    } else {
      reason = "On these jobs the gain could be chance";
    }
    return List.of(
        "The best change is " + besideSlurm(other, comparison),
        reason + ", so Slotwise recommends leaving Slurm as it is.");
  }

  private String besideSlurm(PolicyResult<LogMetrics> way, Comparison<LogMetrics> comparison) {
    PolicyResult<LogMetrics> slurm = comparison.of(LogRules.SLURM);
    DoubleFunction<String> score = ObjectiveColumns.inWords(objective, 2);
    return "%s. As deployed, its %s is %s against slurm's %s, and its longest wait is %s against %s."
        .formatted(
            way.policy(),
            comparison.scoreName(),
            score.apply(way.score()),
            score.apply(slurm.score()),
            Numbers.duration(longestWait(way)),
            Numbers.duration(longestWait(slurm)));
  }

  private static boolean beats(
      PolicyResult<LogMetrics> one,
      PolicyResult<LogMetrics> other,
      Comparison<LogMetrics> comparison) {
    return Outcome.of(comparison.difference(one, other)) == Outcome.WIN;
  }

  private static boolean starves(PolicyResult<LogMetrics> way, PolicyResult<LogMetrics> slurm) {
    return longestWait(way) > LogMetrics.WAIT_LIMIT * longestWait(slurm);
  }

  private static double longestWait(PolicyResult<LogMetrics> result) {
    return (double) result.metrics().all().maxWait();
  }

  private static String forAShell(String word) {
    String path = word.startsWith("-") ? "./" + word : word;
    return path.matches("[\\w./+-]+") ? path : "'" + path.replace("'", "'\\''") + "'";
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
