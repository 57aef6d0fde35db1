package slotwise.experiment.pipeline;

import java.util.List;
import java.util.stream.Stream;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.Requests;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.pipeline.PipelineMetrics;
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

/** Describes a comparison on pipelines. */
final class PipelineFindings {
  private static final Wording WORDING =
      new Wording(
          "request", share -> Numbers.percent(share, 2), micros -> Numbers.duration(micros / 1e6));

  private PipelineFindings() {}

  /** The speed is how many times faster than in their file the requests arrived, or 1. */
  static Findings of(
      Judge<PipelineMetrics> judge, PipelineSpec spec, List<Requests> episodes, double speed) {
    Comparison<PipelineMetrics> comparison = judge.comparison();
    Verdict verdict = judge.verdict(WORDING, List.of());
    List<String> conclusions = verdict.sentences();
    var columns = Comparisons.newColumns(comparison);
    Columns<PipelineMetrics> metrics = columns.of(PolicyResult::metrics);
    metrics.add("jobs", PipelineMetrics::requests);
    metrics.add("missRate", PipelineMetrics::missRate).shownAsPercent("", "missed", 2);
    columns.addEnds("missRate", PolicyResult::interval);
    metrics.add("dropRate", PipelineMetrics::dropRate).shownAsPercent("", "dropped", 2);
    metrics.add("goodput", PipelineMetrics::goodput).shown("goodput", "(/s)", 1);
    metrics.add("p50LatencyMs", PipelineMetrics::p50LatencyMs).shown("latency (ms)", "p50", 0);
    metrics.add("p99LatencyMs", PipelineMetrics::p99LatencyMs).shown("", "p99", 0);
    metrics.add("utilisation", PipelineMetrics::utilisation).shownAsPercent("", "busy", 0);
    metrics.add("instances", PipelineMetrics::instances);
    metrics.add("highestLoad", PipelineMetrics::highestLoad).shown("load at 1%", "missed (/s)", 1);
    Comparisons.addVersusBest(columns);
    Comparisons.showVersusBest(columns, comparison, "% missed", 100);
    metrics.add("applications", PipelineFindings::applications);
    columns.add("settings", PolicyResult::settings);
    VerdictData.addColumns(columns, verdict);

    double rate = Requests.rate(episodes);
    Fields data =
        new Fields()
            .with("objective", "missRate")
            .with("episodes", episodes.size())
            .with("arrivalRate", rate)
            .with("dropping", spec.dropping())
            .with("bestBaseline", Comparisons.bestBaseline(comparison))
            .with("results", columns.rows());
    data.putAll(VerdictData.of(verdict, conclusions));
    List<String> notes = notes(comparison, spec, rate, speed);

    Table figures = columns.table("Figures", Comparisons.BEST_FIRST);
    Table misses = byApplication(comparison, spec);
    List<Paragraph> text =
        List.of(
            Paragraph.of(figures),
            Paragraph.of(misses),
            Paragraph.of(notes, Comparisons.settings(comparison)),
            Paragraph.of(conclusions));
    return new Findings(
        new Summary(text, data, columns.rows().stream().map(Fields::flattened).toList()),
        List.of(figures, misses),
        notes,
        verdict,
        conclusions);
  }

  private static Fields applications(PipelineMetrics metrics) {
    var applications = new Fields();
    for (PipelineMetrics.Misses own : metrics.byApplication()) {
      applications.put(
          own.application(),
          new Fields().with("requests", own.requests()).with("misses", own.misses()));
    }
    return applications;
  }

  private static Table byApplication(Comparison<PipelineMetrics> comparison, PipelineSpec spec) {
    var columns = new Columns<>(comparison.ranked());
    columns.add(PolicyResult::policy).shown("", "missed by");
    for (int i = 0; i < spec.applications().size(); i++) {
      int application = i;
      columns
          .of(result -> result.metrics().byApplication().get(application))
          .add(
              own ->
                  own.requests() == 0
                      ? null
                      : Numbers.fixed(100.0 * own.misses() / own.requests(), 2) + "%")
          .shown("", spec.applications().get(i).name());
    }
    return columns.table("Misses by application");
  }

  private static List<String> notes(
      Comparison<PipelineMetrics> comparison, PipelineSpec spec, double rate, double speed) {
    String extent =
        "%s at %s a second%s. Dropping is %s, and a drop is a miss. Latency is of the requests served."
            .formatted(
                Numbers.count(comparison.results().get(0).metrics().requests(), "request"),
                Numbers.fixed(rate, 1),
                speed == 1
                    ? ""
                    : ", which is " + Numbers.fixed(speed, 2) + " times the file's speed",
                spec.dropping() ? "permitted" : "not permitted");
    Stream<String> unshared =
        comparison.ranked().stream()
            .filter(result -> result.metrics().instances() != spec.instances())
            .map(
                result ->
                    "%s: shares nothing, so it has %s and not %s."
                        .formatted(
                            result.policy(),
                            Numbers.count(result.metrics().instances(), "instance"),
                            Numbers.fixed(spec.instances(), 0)));
    return Stream.concat(Stream.of(extent), unshared).toList();
  }
}
