package slotwise.cli.report;

import java.util.List;

/**
 * A table whose first column names its rows. The other columns are aligned on the right.
 *
 * @param headerRows how many of the first rows name the columns
 */
public record Table(String title, int headerRows, List<List<String>> rows) implements Block {
  @Override
  public Html html(Palette palette) {

    Html head = Html.of("thead");
    rows.subList(0, headerRows).forEach(cells -> head.add(headerRow(cells)));
    Html body = Html.of("tbody");
    for (List<String> cells : rows.subList(headerRows, rows.size())) {
      Html row = Html.of("tr").add(rowName(cells.get(0)));
      cells.stream().skip(1).forEach(cell -> row.add(Html.of("td").text(cell)));
      body.add(row);
    }
    return Html.figure("wide", title, "")
        .add(Html.scroller(title, Html.of("table").add(head).add(body)));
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
