package slotwise.experiment.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.eval.stats.Interval;
import slotwise.eval.stats.Outcome;
import slotwise.experiment.Configs;

class SweepTest {
  @ParameterizedTest
  @CsvSource({"4, 2, 1 1 1 1", "3, 2, 1 1 2", "3, 8, 3 3 2", "1, 16, 16", "6, 4, 1 1 1 1 2 2"})
  void theLastRunsShareOutEveryThread(int runs, int threads, String expected) {
    assertThat(
            IntStream.range(0, runs)
                .mapToObj(index -> "" + Sweep.threadsFor(index, runs, threads))
                .collect(Collectors.joining(" ")))
        .isEqualTo(expected);
  }

  @Test
  void anIntervalGoesBelowZeroOnlyIfAValueDoes() {
    // The standard error is 1 / sqrt(3), and t with two degrees of freedom is 4.3027.
    assertThat(AcrossSeeds.mean(9, 10, 11).low()).isCloseTo(10 - 2.4841, within(1e-4));
    assertThat(AcrossSeeds.mean(0, 1, 2).low()).isZero();
    assertThat(AcrossSeeds.mean(-1, 0, 1).low()).isCloseTo(-2.4841, within(1e-4));
  }

  @Test
  void folderNamesAreSafeShortAndDistinct() {
    List<String> names =
        Stream.of("../up", "..\\up", "a b", "a_b", "é", "ü", "x".repeat(300), "x".repeat(301))
            .map(value -> new Run(cell(value), 1).name())
            .toList();

    assertThat(names)
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("key=[\\w.+-]{1,200},seed=1"));
  }

  /** The rule scores 10. The margin is that of each seed's interval over the test's jobs. */
  @ParameterizedTest
  @CsvSource({
    "8, 8.1, 0.5, WIN",
    "12, 12.1, 0.5, LOSS",
    "7, 9, 0.5, TIE",
    "8, 8, 3, TIE",
    "10, 10, 0, TIE"
  })
  void aDifferenceMustBeClearAcrossSeedsAndOverJobs(
      double first, double second, double margin, Outcome outcome) {
    var cell =
        new CellResult(
            cell("a"), Map.of(Path.of("1"), run(first, margin), Path.of("2"), run(second, margin)));

    assertThat(cell.outcome()).isEqualTo(outcome);
  }

  private static RunResult run(double score, double margin) {
    var versusRule = new Interval(score - 10, score - 10 - margin, score - 10 + margin);
    return new RunResult(
        "mean cost",
        "cost",
        "",
        List.of(
            new RunResult.Score(
                RunResult.LEARNED, score, null, versusRule, Map.of(), new TreeMap<>()),
            new RunResult.Score("rule", 10, null, null, Map.of(), new TreeMap<>())),
        List.of());
  }

  private static Cell cell(String value) {
    return new Cell(Map.of("key", value), Configs.load("deeprm"));
  }
}
