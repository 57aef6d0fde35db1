package slotwise.report.study;

import java.util.ArrayList;
import java.util.List;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Summary.Paragraph;
import slotwise.experiment.study.Matrix;
import slotwise.experiment.study.Study;
import slotwise.report.sweep.SweepSummary;

/** Describes the study's figures. */
public final class StudySummary {
  private StudySummary() {}

  public static Summary of(Study study) {
    List<Fields> rows = new ArrayList<>();
    for (Matrix matrix : study.matrices()) {
      for (String policy : matrix.rows().keySet()) {
        for (String column : matrix.columns()) {
          Estimate value = matrix.get(policy, column);
          Fields row =
              new Fields()
                  .with("figure", matrix.key())
                  .with("policy", policy)
                  .with("column", column);
          rows.add(SweepSummary.withEstimate(row, "value", value, value.interval().isPresent()));
        }
      }
    }
    return SweepSummary.of(
        study.results(),
        study.matrices().stream().map(StudySummary::means),
        StudyVerdict.of(study),
        rows);
  }

  /** Only the means, so that ten rates fit a terminal. */
  private static Paragraph means(Matrix matrix) {
    var columns = new Columns<>(List.copyOf(matrix.rows().keySet()));
    columns.add(policy -> policy).shown("", matrix.heading());
    for (String column : matrix.columns()) {
      columns
          .of(policy -> matrix.get(policy, column))
          .add(value -> value.isMissing() ? null : value.mean())
          .shown("", column, 3);
    }
    return Paragraph.of(matrix.title(), columns.table(matrix.title()));
  }
}
