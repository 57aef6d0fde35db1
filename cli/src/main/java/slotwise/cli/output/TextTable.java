package slotwise.cli.output;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** A table for a terminal: the first column is text, and the others are aligned on the right. */
public final class TextTable {
  private final List<List<String>> rows = new ArrayList<>();

  public void add(String... cells) {
    rows.add(List.of(cells));
  }

  public List<List<String>> rows() {
    return List.copyOf(rows);
  }

  /** Adds a row of a label and then one cell for each item. */
  public <T> void add(String label, List<T> items, Function<T, String> cell) {
    rows.add(Stream.concat(Stream.of(label), items.stream().map(cell)).toList());
  }

  public static String fixed(double value, int decimals) {
    return String.format(Locale.ROOT, "%,." + decimals + "f", value);
  }

  /** As in "1 job" and "2,000 jobs". */
  public static String count(long number, String thing) {
    return fixed((double) number, 0) + " " + thing + (number == 1 ? "" : "s");
  }

  public void print(PrintWriter out) {
    int[] widths = new int[rows.get(0).size()];
    Arrays.setAll(
        widths,
        column -> rows.stream().mapToInt(row -> row.get(column).length()).max().orElseThrow());
    for (List<String> row : rows) {
      var line = new StringBuilder(row.get(0)).append(" ".repeat(widths[0] - row.get(0).length()));
      for (int column = 1; column < widths.length; column++) {
        line.append(" ".repeat(2 + widths[column] - row.get(column).length()))
            .append(row.get(column));
      }
      out.println(line.toString().stripTrailing());
    }
  }
}
