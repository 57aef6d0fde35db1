package slotwise.env.io;

import java.util.HashSet;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import slotwise.env.InputException;

/**
 * Reads one column's numbers, whose decimal mark may be a point or a comma. Whether 1,250 has
 * decimals is settled by the column's other cells.
 */
public final class DecimalColumn {
  private final TableReader table;
  private final String name;
  private final Set<Character> provenMarks = new HashSet<>();
  private final Map<Character, InputException> doubts = new TreeMap<>();
  private boolean sawWholeNumber;

  /** Errors call the column by this name. */
  public DecimalColumn(TableReader table, String name) {
    this.table = table;
    this.name = name;
  }

  /** Reads a cell of the current row. The result is empty if the cell is not a number. */
  public OptionalDouble parse(String written) {
    String cell = NumberParser.ungrouped(written);
    OptionalDouble number = NumberParser.parse(cell.replace(',', '.'));
    if (number.isPresent()) {
      noteDecimalMark(cell);
    }
    return number;
  }

  private void noteDecimalMark(String cell) {
    char mark = cell.indexOf(',') >= 0 ? ',' : '.';
    if (cell.indexOf(mark) < 0) {
      sawWholeNumber = true;
    } else if (provenMarks.contains(mark) || !NumberParser.isAmbiguous(cell)) {
      provenMarks.add(mark);
      doubts.remove(mark);
    } else {
      doubts.computeIfAbsent(mark, unused -> table.ambiguous(name, cell));
    }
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
