package slotwise.experiment.cluster;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import slotwise.agent.rules.market.Ledger;
import slotwise.env.cluster.Objective;
import slotwise.env.objective.Objectives;
import slotwise.env.objective.WaitLimit;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.Jobset;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.cluster.ClusterMetrics;
import slotwise.eval.cluster.Payments;
import slotwise.eval.jobs.JobMetrics;
import slotwise.eval.optimum.OptimumBound;
import slotwise.experiment.jobs.JobColumns;
import slotwise.experiment.jobs.ObjectiveColumns;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Comparisons;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Summary.Paragraph;
import slotwise.experiment.result.Table;
import slotwise.experiment.verdict.Findings;
import slotwise.experiment.verdict.Judge;
import slotwise.experiment.verdict.Verdict;
import slotwise.experiment.verdict.VerdictData;
import slotwise.experiment.verdict.Wording;

/** Describes a comparison on a simulated cluster. */
final class ClusterFindings {

  private ClusterFindings() {}

  static Findings of(
      Judge<ClusterMetrics> judge,
      Objective objective,
      List<Jobset> tested,
      Optional<OptimumBound> optimum) {
    int jobsets = tested.size();
    ColumnNames further = Jobset.columnsOf(tested);
    Comparison<ClusterMetrics> comparison = judge.comparison();
    Verdict verdict =
        judge.verdict(
            new Wording(
                "job",
                ObjectiveColumns.inWords(objective, 3),
                ticks -> Numbers.count((long) ticks, "tick")),
            List.of());
    var columns = Comparisons.newColumns(comparison);
    Columns<ClusterMetrics> metrics = columns.of(PolicyResult::metrics);
    ObjectiveColumns.add(metrics.of(ClusterMetrics::overall), objective, further);
    JobColumns.add(metrics.of(ClusterMetrics::overall));
    Comparisons.addVersusBest(columns);
    addPayments(metrics.of(ClusterMetrics::payments));
    ClusterMetrics first = comparison.results().get(0).metrics();
    Optional<Table> lie = first.lie().map(any -> LieColumns.addTo(columns, comparison));
    columns.add("settings", PolicyResult::settings);
    VerdictData.addColumns(columns, verdict);
    optimum.ifPresent(
        bound ->
            columns
                .add("leftToGain", result -> bound.leftToGain(result.score()))
                .shownAsPercent(bound.isOptimum() ? "left" : "at most left", "to gain", 1));
    boolean isShare = ObjectiveColumns.isShare(objective);
    String figure =
        Objectives.isPlain(objective) ? objective.inWords() : isShare ? "% missed" : "score";
    Comparisons.showVersusBest(columns, comparison, figure, isShare ? 100 : 1);

    Fields data = JobColumns.header(comparison, objective, jobsets);
    List<Fields> rows = columns.rows();
    List<String> conclusions = new ArrayList<>(verdict.sentences());
    if (objective instanceof WaitLimit limit) {
      conclusions.add(keepsTo(limit, comparison.of(verdict.leader())));
    }
    optimum.ifPresent(
        bound -> {
          data.put("optimum", fieldsOf(bound));
          rows.forEach(row -> row.putAll(fieldsOf(bound)));
          conclusions.addAll(distanceTo(bound, comparison));
        });
    data.putAll(VerdictData.of(verdict, conclusions));
    Table figures = columns.table("Figures", Comparisons.BEST_FIRST);
    List<String> notes = new ArrayList<>();
    notes.add(
        "%s in %s. Times are in ticks."
            .formatted(
                Numbers.count(first.overall().jobs(), "job"), Numbers.count(jobsets, "jobset")));
    notes.addAll(columns.explanations());
    notes.addAll(ObjectiveColumns.notes(objective, further));
    List<Paragraph> text =
        List.of(
            Paragraph.of(figures),
            Paragraph.of(notes, Comparisons.settings(comparison)),
            Paragraph.of(conclusions),
            new Paragraph(lie.map(Table::title).stream().toList(), lie));
    return new Findings(
        new Summary(text, data.with("results", columns.rows()), rows),
        Stream.concat(Stream.of(figures), lie.stream()).toList(),
        notes,
        verdict,
        conclusions);
  }

  private static String keepsTo(WaitLimit limit, PolicyResult<ClusterMetrics> result) {
    JobMetrics metrics = result.metrics().overall();
    int over = metrics.objective().overWaitLimit().orElseThrow();
    return "Under %s, %s longer than the limit of %s. The longest wait is %s."
        .formatted(
            result.policy(),
            over == 0
                ? "no job waits"
                : Numbers.count(over, "job") + (over == 1 ? " waits" : " wait"),
            Numbers.count(limit.ticks(), "tick"),
            Numbers.count(metrics.maxWait(), "tick"));
  }

  private static void addPayments(Columns<Optional<Payments>> columns) {
    Predicate<Payments> byJobs = paid -> paid.terms() == Ledger.Terms.JOBS_PAY;
    columns.add("paidByJobs", paid -> paid.filter(byJobs).map(Payments::perJob));
    columns.add("paidToMachines", paid -> paid.filter(byJobs.negate()).map(Payments::perJob));
    columns
        .add(paid -> paid.map(Payments::perJob))
        .shown("payment", "per job", 3)
        .explained(
            "Payment per job is the play money that a market rule charged jobs, or paid to machines, divided by the number of jobs. It is no part of the score.")
        .onlyIfAny(amount -> true);
  }

  private static Fields fieldsOf(OptimumBound bound) {
    return new Fields()
        .with("lowerBound", bound.lowerBound())
        .with("bestFound", bound.bestFound())
        .with("gap", bound.gap())
        .with("provedJobsets", bound.proved());
  }

  private static List<String> distanceTo(OptimumBound bound, Comparison<?> comparison) {
    PolicyResult<?> first = comparison.ranked().get(0);
    String left = Numbers.percent(bound.leftToGain(first.score()), 1);
    String found = Numbers.fixed(bound.bestFound(), 3);
    if (bound.isOptimum()) {
      return List.of(
          "The optimum, with every arrival known in advance, is a %s of %s: %s lower than %s's."
              .formatted(comparison.scoreName(), found, left, first.policy()));
    }
    return List.of(
        "Even with every arrival known in advance, the %s is at least %s: at most %s lower than %s's."
            .formatted(
                comparison.scoreName(), Numbers.fixed(bound.lowerBound(), 3), left, first.policy()),
        "The best schedules found give %s, a gap of %s, with %d of %d proved optimal. A higher --effort may narrow it."
            .formatted(found, Numbers.percent(bound.gap(), 1), bound.proved(), bound.jobsets()));
  }
}
