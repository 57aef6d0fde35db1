package slotwise.report;

import slotwise.experiment.result.Json;
import slotwise.experiment.result.Summary;

/** The forms in which results are printed. */
public enum Format {
  TABLE,
  JSON,
  CSV;

  /** The summary in this form, with a line end after every line. */
  public String render(Summary summary) {
    return switch (this) {
      case TABLE -> PlainText.of(summary.paragraphs());
      case JSON -> Json.text(summary.data());
      case CSV -> Csv.of(summary.rows());
    };
  }
}
