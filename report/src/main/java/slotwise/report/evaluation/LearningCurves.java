package slotwise.report.evaluation;

import java.util.List;
import java.util.function.ToDoubleFunction;
import slotwise.experiment.chart.LineChart;
import slotwise.experiment.chart.LineChart.Axis;
import slotwise.experiment.chart.LineChart.Point;
import slotwise.report.html.Block;
import slotwise.report.html.Blocks;
import slotwise.train.Progress;

/** The charts of a run's metrics. */
final class LearningCurves {
  private static final Axis ITERATION = Axis.linear("iteration");

  /** A longer name does not fit beside the chart. */
  private static final int LONGEST_LABEL = 32;

  private LearningCurves() {}

  /** The figure names the scores, once they are multiplied by the scale. */
  static List<Block> of(List<Progress> history, String figure, double scale) {
    if (history.isEmpty()) {
      return List.of();
    }
    boolean allPositive =
        history.stream()
            .allMatch(row -> !(row.trainingScore() <= 0) && row.validationScore().orElse(1) > 0);
    var scores =
        new LineChart(
                "Learning curve",
                "Training explores, and its episodes may be cut short, so its score can differ from validation's. The policy with the lowest validation score is kept.",
                ITERATION,
                new Axis(figure.length() > LONGEST_LABEL ? "score" : figure, allPositive))
            .add("training", points(history, row -> scale * row.trainingScore()))
            .add(
                "validation",
                points(history, row -> scale * row.validationScore().orElse(Double.NaN)));
    if (history.stream().noneMatch(row -> row.entropy() > 0)) {
      return List.of(Blocks.withOwnColours(scores));
    }
    var entropy =
        new LineChart(
                "Entropy",
                "How undecided the policy is at a typical decision. At 0 it always makes the same choice in the same state.",
                ITERATION,
                Axis.linear("nats"))
            .add("training", points(history, Progress::entropy));
    return List.of(Blocks.withOwnColours(scores), Blocks.withOwnColours(entropy));
  }

  private static List<Point> points(List<Progress> history, ToDoubleFunction<Progress> figure) {
    return history.stream()
        .map(row -> new Point(row.iteration(), figure.applyAsDouble(row)))
        .toList();
  }
}
