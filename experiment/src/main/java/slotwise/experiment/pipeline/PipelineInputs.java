package slotwise.experiment.pipeline;

import java.util.List;
import slotwise.env.pipeline.LatencyFit;
import slotwise.env.pipeline.Trace;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Figures;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Summary.Paragraph;

/** Describes what a file of measurements or of arrivals holds. */
final class PipelineInputs {
  private PipelineInputs() {}

  static Summary of(Trace trace) {
    return new Figures()
        .add("jobs", "Requests", trace.size(), 0)
        .add("skipped", "Rows skipped", 0, 0)
        .add("spanSeconds", "Span in seconds", trace.spanSeconds(), 3)
        .add("meanRate", "Mean requests a second", trace.meanRate(), 3)
        .add("peakRate", "Most in one second", trace.peakRate(), 0)
        .summary();
  }

  static Summary of(List<LatencyFit> fits) {
    var columns = new Columns<>(fits);
    columns.add("stage", LatencyFit::stage).shown("", "stage");
    columns.add("inputSize", LatencyFit::inputSize).shown("", "input size");
    columns.add("points", fit -> fit.points().size()).shown("", "points", 0);
    columns.add("alphaMs", LatencyFit::alphaMs).shown("", "ms a batch", 1);
    columns.add("betaMs", LatencyFit::betaMs).shown("", "ms a request", 2);
    columns.add("rSquared", LatencyFit::rSquared).shown("", "R squared", 3);
    return new Summary(
        List.of(Paragraph.of(columns.table(""))),
        new Fields().with("fits", columns.rows()),
        columns.rows());
  }
}
