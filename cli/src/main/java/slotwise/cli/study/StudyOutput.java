package slotwise.cli.study;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import java.util.stream.Stream;
import slotwise.cli.output.Format;
import slotwise.cli.output.TextTable;
import slotwise.cli.report.Value;
import slotwise.cli.sweep.SweepOutput;

/** Prints the study's figures. */
public final class StudyOutput {
  private StudyOutput() {}

  public static void print(Study study, Format format, PrintWriter out) {
    format.print(
        out,
        text -> printTables(study, text),
        () -> study.results().toJson(StudyVerdict.of(study), rows(study)),
        () -> rows(study));
  }

  private static void printTables(Study study, PrintWriter out) {
    study.matrices().forEach(matrix -> print(matrix, out));
    StudyVerdict.of(study).forEach(out::println);
  }

  /** Only the means, so that ten rates fit a terminal. */
  private static void print(Matrix matrix, PrintWriter out) {
    var table = new TextTable();
    table.add(line(matrix.heading(), matrix.columns().stream()));
    matrix
        .rows()
        .forEach(
            (policy, values) -> table.add(line(policy, values.stream().map(StudyOutput::mean))));
    out.println(matrix.title());
    table.print(out);
    out.println();
  }

  private static String mean(Value value) {
    return value.isMissing() ? "-" : TextTable.fixed(value.mean(), 3);
  }

  private static String[] line(String name, Stream<String> cells) {
    return Stream.concat(Stream.of(name), cells).toArray(String[]::new);
  }

  private static JsonArray rows(Study study) {
    var rows = new JsonArray();
    for (Matrix matrix : study.matrices()) {
      for (String policy : matrix.rows().keySet()) {
        for (String column : matrix.columns()) {
          Value value = matrix.get(policy, column);
          var row = new JsonObject();
          row.addProperty("figure", matrix.key());
          row.addProperty("policy", policy);
          row.addProperty("column", column);
          SweepOutput.addValue("value", value, value.interval().isPresent(), row);
          rows.add(row);
        }
      }
    }
    return rows;
  }
}
