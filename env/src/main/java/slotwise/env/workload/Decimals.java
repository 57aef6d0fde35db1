package slotwise.env.workload;

import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import slotwise.env.InputException;

/**
 * Reads one column's numbers, whose decimal mark may be a point or a comma. Whether 1,250 has
 * decimals is settled by the column's other cells.
 */
public final class Decimals {
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(?:\\d+[.,]?\\d*|[.,]\\d+)(?:[eE][-+]?\\d{1,2})?");

  /** Groups of three that cannot be decimals, such as 1 250, 1,250.5 or 1.250.000. */
  private static final Pattern GROUPED =
      Pattern.compile(
          "[1-9]\\d{0,2}(?:(?<space>[\\h'])\\d{3}(?:\\k<space>\\d{3})*(?:[.,]\\d+)?|(?<mark>[.,])\\d{3}(?:\\k<mark>\\d{3})*(?:\\k<mark>\\d{3}|(?!\\k<mark>)[.,]\\d+))");

  private final Set<Character> provenMarks = new HashSet<>();
  private final Map<Character, InputException> doubts = new TreeMap<>();
  private boolean sawWholeNumber;

  public static boolean resembles(String cell) {
    return cell.length() <= 64
        && (NUMBER.matcher(cell).matches() || GROUPED.matcher(cell).matches());
  }

  /** {@code error} puts a problem in its place in the file. */
  public double parse(String column, String written, Function<String, InputException> error) {
    if (!resembles(written)) {
      throw error.apply(
          "%s is \"%s\", but must be a number without a unit.".formatted(column, written));
    }
    String cell = ungrouped(written);
    char mark = cell.indexOf(',') >= 0 ? ',' : '.';
    if (cell.indexOf(mark) < 0) {
      sawWholeNumber = true;
    } else if (!provenMarks.contains(mark)) {
      if (CsvTable.isAmbiguous(cell)) {
        doubts.computeIfAbsent(mark, unused -> error.apply(CsvTable.ambiguity(column, cell)));
      } else {
        provenMarks.add(mark);
        doubts.remove(mark);
      }
    }
    return Double.parseDouble(cell.replace(',', '.'));
  }

  private static String ungrouped(String cell) {
    Matcher grouped = GROUPED.matcher(cell);
    return grouped.matches()
        ? cell.replace(
            Objects.requireNonNullElse(
                grouped.group("space"), String.valueOf(grouped.group("mark"))),
            "")
        : cell;
  }

  /** Call it after the last cell. A point in every cell is taken as a decimal point. */
  public void requireUnambiguous() {
    doubts.forEach(
        (mark, doubt) -> {
          if (mark == ',' || sawWholeNumber || !provenMarks.isEmpty()) {
            throw doubt;
          }
        });
  }
}
