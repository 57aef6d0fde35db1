package slotwise.experiment.result;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import slotwise.eval.stats.Interval;

/**
 * The one list of columns from which a table, JSON and CSV are all made. There is a row for each
 * item. Every column with a key is in the data, and the table has those that are also shown:
 *
 * <pre>{@code
 * columns.add("meanSlowdown", JobMetrics::meanSlowdown).shown("slowdown", "mean", 3);
 * }</pre>
 */
public final class Columns<T> {
  private final List<T> items;
  private final List<Column> columns;
  private final boolean showsColumns;

  /** A column. Its heading in the table has two lines, of which the upper may be empty. */
  public static final class Column {
    private final String key;
    private final List<@Nullable Object> values = new ArrayList<>();
    private List<String> heading = List.of();
    private Function<Object, String> format = Object::toString;
    private String explanation = "";
    private boolean mayShow;

    private Column(String key, boolean mayShow) {
      this.key = key;
      this.mayShow = mayShow;
    }

    /** Shows the values as text. */
    public Column shown(String above, String label) {
      heading = List.of(above, label);
      return this;
    }

    /** Shows numbers with so many decimals. */
    public Column shown(String above, String label, int decimals) {
      return shown(above, label, number -> Numbers.fixed(number, decimals));
    }

    public Column shown(String above, String label, DoubleFunction<String> numberFormat) {
      format = value -> numberFormat.apply(((Number) value).doubleValue());
      return shown(above, label);
    }

    public Column shownAsPercent(String above, String label, int decimals) {
      return shown(above, label, share -> Numbers.percent(share, decimals));
    }

    /** Says what the heading means, for a reader of the table. */
    public Column explained(String sentence) {
      explanation = sentence;
      return this;
    }

    /** Leaves the column out of the table unless one of its numbers is worth seeing. */
    public void onlyIfAny(DoublePredicate isTelling) {
      mayShow &=
          values.stream()
              .anyMatch(
                  value -> value instanceof Number number && isTelling.test(number.doubleValue()));
    }

    private String cell(int row) {
      Object value = values.get(row);
      return value == null ? "-" : format.apply(value);
    }
  }

  public Columns(List<T> items) {
    this(items, new ArrayList<>(), true);
  }

  private Columns(List<T> items, List<Column> columns, boolean showsColumns) {
    this.items = items;
    this.columns = columns;
    this.showsColumns = showsColumns;
  }

  /** The same list, for adding columns that are read from a part of each item. */
  public <P> Columns<P> of(Function<T, P> part) {
    return new Columns<>(items.stream().map(part).toList(), columns, showsColumns);
  }

  /** The same list, for adding columns that stay out of the table even if they are shown. */
  public Columns<T> dataOnly() {
    return new Columns<>(items, columns, false);
  }

  /** Adds a column. A key that is added again keeps its first place in the data. */
  public Column add(String key, Function<T, @Nullable Object> value) {
    var column = new Column(key, showsColumns);
    items.forEach(item -> column.values.add(Fields.unwrapped(value.apply(item))));
    columns.add(column);
    return column;
  }

  /** Adds a column that is only for the table. */
  public Column add(Function<T, @Nullable Object> value) {
    return add("", value);
  }

  /** Adds an interval's ends, under keys that end in Low and High. */
  public void addEnds(String key, Function<T, Optional<Interval>> interval) {
    add(key + "Low", item -> interval.apply(item).map(Interval::low));
    add(key + "High", item -> interval.apply(item).map(Interval::high));
  }

  /** The data, in the items' order. */
  public List<Fields> rows() {
    List<Fields> rows = Stream.generate(Fields::new).limit(items.size()).toList();
    for (Column column : columns) {
      for (int row = 0; row < rows.size() && !column.key.isEmpty(); row++) {
        rows.get(row).put(column.key, column.values.get(row));
      }
    }
    return rows;
  }

  /** What the table's less obvious headings mean. */
  public List<String> explanations() {
    return columns.stream()
        .filter(column -> column.mayShow && !column.explanation.isEmpty())
        .map(column -> column.explanation)
        .toList();
  }

  /** The table, in the items' order. */
  public Table table(String title) {
    return table(title, Comparator.comparingInt(unused -> 0));
  }

  public Table table(String title, Comparator<? super T> order) {
    List<Column> shown =
        columns.stream().filter(column -> column.mayShow && !column.heading.isEmpty()).toList();
    int headerRows = shown.stream().allMatch(column -> column.heading.get(0).isEmpty()) ? 1 : 2;
    Stream<List<String>> header =
        IntStream.range(2 - headerRows, 2)
            .mapToObj(line -> shown.stream().map(column -> column.heading.get(line)).toList());
    Stream<List<String>> body =
        IntStream.range(0, items.size())
            .boxed()
            .sorted(Comparator.comparing(items::get, order))
            .map(row -> shown.stream().map(column -> column.cell(row)).toList());
    return new Table(title, headerRows, Stream.concat(header, body).toList());
  }
}
