package slotwise.report;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Table;

/** Results for a terminal. */
final class PlainText {
  private PlainText() {}

  /** The paragraphs that hold anything, with an empty line between them. */
  static String of(List<Summary.Paragraph> paragraphs) {
    return paragraphs.stream()
        .map(
            paragraph ->
                Stream.concat(
                        paragraph.lines().stream(),
                        paragraph.table().stream().flatMap(PlainText::lines))
                    .map(line -> line + System.lineSeparator())
                    .collect(Collectors.joining()))
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(System.lineSeparator()));
  }

  /** The first column is aligned on the left, and the others on the right. */
  private static Stream<String> lines(Table table) {
    List<List<String>> rows = table.rows();
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(
        widths,
        column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow());
    return rows.stream().map(row -> line(row, widths));
  }

  private static String line(List<String> row, int[] widths) {
    var line = new StringBuilder(row.get(0)).append(" ".repeat(widths[0] - row.get(0).length()));
    for (int column = 1; column < widths.length; column++) {
      line.append(" ".repeat(2 + widths[column] - row.get(column).length()))
          .append(row.get(column));
    }
    return line.toString().stripTrailing();
  }
}
