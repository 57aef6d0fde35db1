package slotwise.cli.report;

import java.util.ArrayList;
import java.util.List;

/** A table whose first column names its rows. The other columns are aligned on the right. */
public final class Table implements Block {
  private final String title;
  private final int headerRows;
  private final List<List<String>> rows;

  public Table(String title, String... header) {
    this(title, 1, List.of(List.of(header)));
  }

  /** The first {@code headerRows} of the rows name the columns. */
  public Table(String title, int headerRows, List<List<String>> rows) {
    this.title = title;
    this.headerRows = headerRows;
    this.rows = new ArrayList<>(rows);
  }

  public Table row(String... cells) {
    return row(List.of(cells));
  }

  public Table row(List<String> cells) {
    rows.add(cells);
    return this;
  }

  @Override
  public Html html(Palette palette) {
    return Html.figure("wide", title, "").add(untitled());
  }

  Html untitled() {
    Html head = Html.of("thead");
    rows.subList(0, headerRows).forEach(cells -> head.add(headerRow(cells)));
    Html body = Html.of("tbody");
    for (List<String> cells : rows.subList(headerRows, rows.size())) {
      Html row = Html.of("tr").add(rowName(cells.get(0)));
      cells.stream().skip(1).forEach(cell -> row.add(Html.of("td").text(cell)));
      body.add(row);
    }
    return Html.scroller(title, Html.of("table").add(head).add(body));
  }

  static Html headerRow(List<String> cells) {
    Html row = Html.of("tr");
    cells.forEach(cell -> row.add(Html.of("th").with("scope", "col").text(cell)));
    return row;
  }

  static Html rowName(String name) {
    return Html.of("th").with("scope", "row").text(name);
  }
}
