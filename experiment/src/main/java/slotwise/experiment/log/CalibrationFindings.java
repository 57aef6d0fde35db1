package slotwise.experiment.log;

import java.util.stream.Stream;
import slotwise.eval.hpc.Calibration;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.verdict.Findings;

/** Adds to a comparison's report and data how well the policy's predictor was calibrated. */
final class CalibrationFindings {
  private CalibrationFindings() {}

  static Findings addTo(Findings findings, Calibration calibration) {
    var columns = new Columns<>(calibration.groups());
    columns
        .add(group -> group.fromPercent() + "% to " + group.toPercent() + "%")
        .shown("", "forecast chance");
    columns.add("jobs", Calibration.Group::jobs).shown("", "jobs", 0);
    columns
        .add("forecast", Calibration.Group::forecast)
        .shownAsPercent("ended within 10 minutes", "forecast", 1);
    columns.add("observed", Calibration.Group::observed).shownAsPercent("", "observed", 1);
    findings
        .summary()
        .data()
        .put(
            "calibration",
            new Fields().with("meanError", calibration.meanError()).with("groups", columns.rows()));
    String title =
        "The predictor's calibration: its chances are off by %s percentage points on average"
            .formatted(Numbers.fixed(100 * calibration.meanError(), 1));
    return new Findings(
        findings.summary(),
        Stream.concat(findings.tables().stream(), Stream.of(columns.table(title))).toList(),
        findings.notes(),
        findings.verdict(),
        findings.conclusions());
  }
}
