package slotwise.cli.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.cli.output.Findings;
import slotwise.eval.Ranking;
import slotwise.eval.Ranking.Entry;
import slotwise.eval.optimum.Optimum;
import slotwise.experiment.config.Config;
import slotwise.train.Progress;

/** A comparison's findings, with what it takes to show them as a page. */
public record Report(Findings findings, ReportCharts exhibits) {
  /**
   * The command that made the comparison.
   *
   * @param named the policies that the user asked for
   * @param history the run's metrics, or none if there was no training
   * @param facts what the config does not say
   */
  public record Occasion(
      String title,
      List<String> named,
      List<Progress> history,
      Facts facts,
      Config settings,
      int threads) {}

  public void write(Path file, Occasion occasion) {
    var cast = new FeaturedPolicies(findings.ranking(), occasion.named());
    new Page(occasion.title(), exhibits.subject())
        .colouringFirst(cast.followed().stream().map(cast::shown).toList())
        .verdict(verdict(cast))
        .section("Ranking", ranking(cast))
        .section(
            "Curves",
            Stream.concat(
                    LearningCurves.of(occasion.history(), figure(), scale()).stream(),
                    exhibits.curves(cast).stream())
                .toList())
        .section("Distributions", exhibits.distributions(cast))
        .section("Replay", exhibits.replay(cast))
        .section(
            "Settings and hardware",
            policies(cast),
            occasion.facts(),
            Facts.hardware(occasion.threads()),
            Facts.settings(occasion.settings()))
        .write(file);
  }

  private List<String> verdict(FeaturedPolicies cast) {
    Ranking ranking = findings.ranking();
    List<String> sentences = new ArrayList<>(findings.verdict());
    if (sentences.isEmpty()) {
      sentences.add(leaders(ranking));
    }
    sentences.add(
        cast.followed().stream()
            .map(
                policy ->
                    Value.text(score(ranking.entry(policy)).mean())
                        + (exhibits.scoresAreShares() ? "%" : "")
                        + " under "
                        + policy)
            .collect(Collectors.joining(", ", "The " + ranking.figure() + " is ", ".")));
    return sentences.stream()
        .map(sentence -> cast.shown(sentence.replaceFirst("^Verdict: ", "")))
        .toList();
  }

  /** The verdict where no learned policy met a rule. */
  private static String leaders(Ranking ranking) {
    Entry first = ranking.entries().get(0);
    if (ranking.entries().size() == 1) {
      return "Only " + first.policy() + " ran, so there is nothing to compare it with.";
    }
    List<String> level =
        ranking.entries().stream()
            .filter(entry -> entry.score() == first.score())
            .map(Entry::policy)
            .toList();
    return level.size() == 1
        ? first.policy() + " ranks first by " + ranking.figure() + "."
        : "%s share first place by %s."
            .formatted(
                String.join(", ", level.subList(0, level.size() - 1))
                    + " and "
                    + level.get(level.size() - 1),
                ranking.figure());
  }

  private List<Block> ranking(FeaturedPolicies cast) {
    var chart =
        new RankingChart(
            "Policies by " + figure(),
            "Lower is better. Whiskers are 95% intervals, where there is enough to tell. All policies had the same work, so two can differ clearly although their whiskers overlap.");
    for (Entry entry : findings.ranking().entries()) {
      chart.add(cast.shown(entry.policy()), entry.learned(), score(entry));
    }
    findings
        .limit()
        .ifPresent(
            limit ->
                chart.add(
                    limit.isOptimum() ? Optimum.NAME : "lower bound",
                    false,
                    new Value(limit.lowerBound(), Optional.empty())));
    List<Block> blocks = new ArrayList<>(List.of(chart));
    for (Findings.Sheet sheet : findings.sheets()) {
      blocks.add(
          new Table(
              sheet.title(),
              sheet.headerRows(),
              sheet.table().rows().stream()
                  .map(row -> row.stream().map(cast::shown).toList())
                  .toList()));
    }
    blocks.add(Html.paragraph(cast.shown(String.join(" ", findings.notes()))));
    return blocks;
  }

  private String figure() {
    return findings.ranking().figure() + (exhibits.scoresAreShares() ? " in %" : "");
  }

  private double scale() {
    return exhibits.scoresAreShares() ? 100 : 1;
  }

  private Value score(Entry entry) {
    return new Value(entry.score(), entry.interval()).times(scale());
  }

  private Facts policies(FeaturedPolicies cast) {
    var facts = new Facts("Policies");
    List<Entry> withSettings =
        findings.ranking().entries().stream().filter(entry -> !entry.settings().isEmpty()).toList();
    withSettings.forEach(entry -> facts.add(cast.shown(entry.policy()), entry.settings()));
    return withSettings.isEmpty() ? facts.add("All", "have no settings") : facts;
  }
}
