package slotwise.experiment.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.workload.Jobset;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.hpc.LogMetrics;
import slotwise.eval.hpc.RecordedWaits;
import slotwise.eval.hpc.WaitFit;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.result.Table;
import slotwise.experiment.verdict.Judge;

/**
 * Sets a comparison beside the site itself: what was recorded, the closest rule, and who would
 * gain.
 */
final class SiteFindings {
  static final String RECORDED = "recorded";

  private final SiteRules rules;
  private final Comparison<LogMetrics> comparison;
  private final Jobset jobs;
  private final List<String> ruleNames;
  private final Optional<SiteRules.Fit> closest;

  SiteFindings(SiteRules rules, Comparison<LogMetrics> comparison, Jobset jobs) {
    this.rules = rules;
    this.comparison = comparison;
    this.jobs = jobs;
    ruleNames =
        comparison.ranked().stream()
            .filter(result -> !result.learned())
            .map(PolicyResult::policy)
            .filter(LogRules::isRule)
            .toList();
    closest = rules.closest(ruleNames);
  }

  /** The figures of what really happened to the jobs that were replayed. */
  Optional<LogMetrics> recorded() {
    PreparedLog today = rules.site().today();
    return rules
        .recorded()
        .flatMap(waits -> waits.scheduleOfLast(jobs.size()))
        .map(
            schedule -> LogMetrics.of(schedule, today.cluster(), today.scale(), rules.objective()));
  }

  Optional<Judge.Rival> rival() {
    return closest.map(
        fit -> new Judge.Rival(fit.rule(), "the rule closest to the recorded waits"));
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>(rules.notes(ruleNames));
    if (rules.recorded().isPresent()) {
      notes.add(
          "The row 'recorded' is what really happened to these jobs"
              + (jobs.size() < rules.site().log().jobs().size()
                  ? ", which also met the work that earlier jobs had left. eval.part=all replays them all."
                  : "."));
    }
    return notes;
  }

  /** Whether the closest rule explains the site. */
  List<String> conclusions() {
    return closest.stream().flatMap(fit -> Stream.of(describe(fit), judge(fit))).toList();
  }

  Optional<Fields> fitData() {
    return closest.map(
        fit ->
            new Fields()
                .with("rule", fit.rule())
                .with("explainsTheSite", fit.waits().explains())
                .with("jobs", fit.waits().jobs())
                .with("recordedMeanWait", fit.waits().recordedMean())
                .with("meanWait", fit.waits().replayedMean())
                .with("meanWaitError", fit.waits().meanError())
                .with("correlation", fit.waits().correlation())
                .with("rootMeanSquareError", fit.waits().error()));
  }

  /** The tables of waits by group, the sentences on who gains, and the data of both. */
  record Breakdown(List<Table> tables, List<String> sentences, Fields data) {}

  /**
   * It follows the steps from the site as it is, over the reference rule, to the leading policy.
   */
  Breakdown breakdown(String leader) {
    Optional<String> reference =
        Stream.concat(
                closest.map(SiteRules.Fit::rule).stream(),
                Stream.concat(Stream.of(LogRules.SLURM, LogRules.EASY), ruleNames.stream()))
            .filter(ruleNames::contains)
            .findFirst();
    Optional<String> changed =
        Stream.concat(reference.stream(), ruleNames.stream()).filter(rules::changes).findFirst();
    List<WaitsByGroup.Series> unjudged = new ArrayList<>();
    rules
        .recorded()
        .map(waits -> waits.ofLast(jobs.size()))
        .ifPresent(
            waits ->
                unjudged.add(
                    new WaitsByGroup.Series(RECORDED, job -> (double) waits.applyAsLong(job))));
    List<WaitsByGroup.Series> steps = new ArrayList<>();
    changed.map(this::today).ifPresent(steps::add);
    Stream.of(changed.or(() -> reference), Optional.of(leader))
        .flatMap(Optional::stream)
        .distinct()
        .map(this::series)
        .forEach(steps::add);
    List<WaitsByGroup.Change> changes =
        IntStream.range(1, steps.size())
            .mapToObj(step -> new WaitsByGroup.Change(steps.get(step - 1), steps.get(step)))
            .toList();
    List<WaitsByGroup.Series> shown = Stream.concat(unjudged.stream(), steps.stream()).toList();
    Stream<WaitsByGroup.Series> others =
        comparison.results().stream()
            .map(PolicyResult::policy)
            .filter(name -> shown.stream().noneMatch(one -> one.name().equals(name)))
            .map(this::series);
    var groups =
        new WaitsByGroup(
            jobs,
            rules.site().log(),
            rules.showsNames(),
            Stream.concat(shown.stream(), others).toList());
    return new Breakdown(
        groups.tables(shown, changes.stream().findFirst()),
        changes.stream().flatMap(change -> groups.sentences(change).stream()).toList(),
        groups.data());
  }

  private WaitsByGroup.Series series(String policy) {
    return new WaitsByGroup.Series(policy, comparison.of(policy).waits()::of);
  }

  private WaitsByGroup.Series today(String rule) {
    Schedule schedule = rules.replayToday(rule, jobs.size());
    int skipped = jobs.size() - schedule.jobs().size(); // Too large for today's nodes.
    return new WaitsByGroup.Series(
        rule + " today", job -> job < skipped ? -1 : (double) schedule.waitTicks(job - skipped));
  }

  private String describe(SiteRules.Fit fit) {
    WaitFit waits = fit.waits();
    return "The rule closest to the recorded waits is %s. Over %s%s, its mean wait is %s against the recorded %s%s%s."
        .formatted(
            fit.rule(),
            rules.site().today().jobs().size() > RecordedWaits.FIT_JOBS
                ? "the log's last "
                : "the log's ",
            Numbers.count(waits.jobs(), "job"),
            Numbers.duration(waits.replayedMean()),
            Numbers.duration(waits.recordedMean()),
            waits.meanError().isPresent()
                ? " (an error of "
                    + Numbers.percent(Math.abs(waits.meanError().getAsDouble()), 0)
                    + ")"
                : "",
            waits.correlation().isPresent()
                ? ", with a correlation of "
                    + Numbers.fixed(waits.correlation().getAsDouble(), 2)
                    + " job by job"
                : "");
  }

  private String judge(SiteRules.Fit fit) {
    return fit.waits().explains()
        ? "That is close enough for %s to stand for this site's scheduler.".formatted(fit.rule())
        : "No rule explains this site, which would take an error within %s and a correlation of %s. A gain over a rule here may not be a gain over the real scheduler."
            .formatted(Numbers.percent(WaitFit.MEAN_TOLERANCE, 0), WaitFit.LEAST_CORRELATION);
  }
}
