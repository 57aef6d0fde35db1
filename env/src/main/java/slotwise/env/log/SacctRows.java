package slotwise.env.log;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import slotwise.env.io.TableReader;
import slotwise.env.io.Timestamps;

/**
 * The rows of sacct's output, mended. sacct escapes neither the separator nor a line break in free
 * text such as a job's name, so a row may have too many cells or span lines. The columns between
 * those of free text have known shapes, which show where each cell belongs.
 */
final class SacctRows extends TableReader {
  private static final int MOST_LINES = 1_000;
  private static final Pattern FREE_TEXT =
      Pattern.compile(
          "jobname|submitline|workdir|\\w*comment|constraints|extra|container|wckey|std(?:in|out|err)");

  /** These are free text too where the separator is a comma. */
  private static final Pattern LISTS = Pattern.compile("tresusage\\w*|nodelist|flags|partition");

  private static final Pattern TRES_ENTRY =
      Pattern.compile("(billing|cpu|mem|node|energy|\\w+/\\S+)=\\S+");

  private static final Map<Pattern, Predicate<String>> SHAPES =
      Map.of(
          Pattern.compile("submit|eligible|start|end"), shape("\\d+").or(Timestamps::resembles),
          Pattern.compile("elapsed\\w*|timelimit\\w*|suspended|cputime\\w*"), shape("\\d[-\\d:.]*"),
          Pattern.compile("jobid|jobidraw"), shape("\\d\\S*"),
          Pattern.compile("(?:alloc|req|n)(?:cpus|nodes)|priority|[ug]id|associd"),
              shape("\\d[\\d.]*[KM]?"),
          Pattern.compile("reqmem"), shape("\\d[\\d.]*\\w{0,2}\\??"),
          Pattern.compile("(?:alloc|req)tres"), shape("\\S+=\\S+"),
          Pattern.compile("(?:derived)?exitcode"), shape("\\d+:\\d+"),
          Pattern.compile("state"), shape("[A-Z_]{4,}(?: by -?\\d+)?"),
          Pattern.compile("user|account|partition|qos"), shape("\\S+"),
          Pattern.compile(""), String::isEmpty);

  private final TableReader source;
  private final List<Predicate<String>> shapes;

  /**
   * The columns of free text. The stretches before, between and after them keep their cells
   * together.
   */
  private final int[] free;

  private long line;

  SacctRows(TableReader source) {
    super(source);
    this.source = source;
    shapes = header().stream().map(name -> shapeOf(name).orElse(cell -> true)).toList();
    free =
        IntStream.range(0, header().size())
            .filter(
                column ->
                    isFreeText(column)
                        || (source.separator().equals(",")
                            && LISTS.matcher(header().get(column)).matches()))
            .toArray();
  }

  /** Whether the current row is only the rest of the free text that ended the row above. */
  boolean continuesLastRow() {
    int last = header().size() - (header().get(header().size() - 1).isEmpty() ? 2 : 1);
    return cells().size() <= last
        && isFreeText(last)
        && !text(0).startsWith("#")
        && !shapes.get(0).test(text(0));
  }

  @Override
  protected List<String> readRow() {
    if (!source.next()) {
      return List.of();
    }
    line = source.line();
    List<String> first =
        source.separator().equals(",") && source.cells().size() > header().size()
            ? withWholeTres(source.cells())
            : source.cells();
    if (free.length == 0 || isWhole(first) || first.size() <= free[0] || !fits(first, 0, 0)) {
      return first;
    }
    List<String> row = new ArrayList<>(first);
    for (int lines = 1; shifts(row, true).isEmpty(); lines++) {
      boolean more = source.next();
      boolean isNewRow = source.cells().size() >= header().size() && fits(source.cells(), 0, 0);
      if (!more || isNewRow || lines == MOST_LINES) {
        // Nothing mends it, so the reader will say what is wrong with it.
        source.putBack();
        return lines == 1 ? first : row.subList(0, Math.min(row.size(), header().size() - 1));
      }
      row.set(row.size() - 1, row.get(row.size() - 1) + '\n' + source.text(0));
      row.addAll(source.cells().subList(1, source.cells().size()));
    }
    return mended(row);
  }

  /**
   * Joins the pieces of lists such as cpu=4,mem=8G. A resource that comes again begins the next
   * list.
   */
  private static List<String> withWholeTres(List<String> pieces) {
    List<String> cells = new ArrayList<>();
    Set<String> resources = new HashSet<>();
    for (String piece : pieces) {
      Matcher entry = TRES_ENTRY.matcher(piece);
      if (entry.matches() && !resources.isEmpty() && !resources.contains(entry.group(1))) {
        cells.add(cells.remove(cells.size() - 1) + ',' + piece);
      } else {
        cells.add(piece);
        resources.clear();
      }
      if (entry.matches()) {
        resources.add(entry.group(1));
      }
    }
    return cells;
  }

  /** Empty cells after the last column are a closing separator, unless the others say otherwise. */
  private boolean isWhole(List<String> row) {
    int width = header().size();
    if (row.size() <= width) {
      return row.size() == width && fits(row, free.length, 0);
    }
    return row.subList(width, row.size()).stream().allMatch(String::isEmpty)
        && IntStream.rangeClosed(1, free.length).allMatch(stretch -> fits(row, stretch, 0));
  }

  /** Refuses a row that can be mended in ways that differ in more than their free text. */
  private List<String> mended(List<String> row) {
    List<String> early = regrouped(row, shifts(row, true).orElseThrow());
    List<String> late = regrouped(row, shifts(row, false).orElseThrow());
    for (int column = 0; column < early.size(); column++) {
      String name = header().get(column);
      boolean matters = shapeOf(name).isPresent() || name.equals("nodelist");
      if (matters && !early.get(column).equals(late.get(column))) {
        throw error(
            "a cell holds the separator, and more than one cell could. Export with JobName as the last column, or with another --delimiter.");
      }
    }
    return early;
  }

  /** How many cells to the right each stretch lies: the fewest that fit, or the most. */
  private Optional<int[]> shifts(List<String> row, boolean fewest) {
    int extra = row.size() - header().size();
    if (extra < 0 || !fits(row, 0, 0) || !fits(row, free.length, extra)) {
      return Optional.empty();
    }
    int[] shifts = new int[free.length + 1];
    shifts[free.length] = extra;
    int shift = fewest ? 0 : extra;
    for (int step = 1; step < free.length; step++) {
      int stretch = fewest ? step : free.length - step;
      while (!fits(row, stretch, shift)) {
        shift += fewest ? 1 : -1;
        if (shift < 0 || shift > extra) {
          return Optional.empty();
        }
      }
      shifts[stretch] = shift;
    }
    return Optional.of(shifts);
  }

  private boolean fits(List<String> row, int stretch, int shift) {
    int end =
        Math.min(stretch == free.length ? header().size() : free[stretch], row.size() - shift);
    for (int column = stretch == 0 ? 0 : free[stretch - 1] + 1; column < end; column++) {
      if (!shapes.get(column).test(row.get(column + shift))) {
        return false;
      }
    }
    return true;
  }

  private List<String> regrouped(List<String> row, int[] shifts) {
    List<String> cells = new ArrayList<>();
    int stretch = 0;
    for (int column = 0; column < header().size(); column++) {
      int from = column + shifts[stretch];
      stretch += stretch < free.length && free[stretch] == column ? 1 : 0;
      cells.add(String.join(source.separator(), row.subList(from, column + shifts[stretch] + 1)));
    }
    return cells;
  }

  private boolean isFreeText(int column) {
    return FREE_TEXT.matcher(header().get(column)).matches();
  }

  private static Optional<Predicate<String>> shapeOf(String column) {
    return SHAPES.entrySet().stream()
        .filter(shape -> shape.getKey().matcher(column).matches())
        .map(Map.Entry::getValue)
        .findAny();
  }

  private static Predicate<String> shape(String pattern) {
    return Pattern.compile(pattern).asMatchPredicate().or(TableReader::isUnknown);
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public void close() {
    source.close();
  }
}
