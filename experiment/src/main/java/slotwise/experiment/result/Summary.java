package slotwise.experiment.result;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A result in the three forms in which it can be shown.
 *
 * @param paragraphs the form for people
 * @param data the form for JSON
 * @param rows the form for CSV, in which all rows are flat and have the same keys
 */
public record Summary(List<Paragraph> paragraphs, Fields data, List<Fields> rows) {
  /** Some lines of text, and then a table if there is one. */
  public record Paragraph(List<String> lines, Optional<Table> table) {
    public static Paragraph of(Table table) {
      return new Paragraph(List.of(), Optional.of(table));
    }

    public static Paragraph of(String caption, Table table) {
      return new Paragraph(List.of(caption), Optional.of(table));
    }

    @SafeVarargs
    public static Paragraph of(List<String>... lines) {
      return new Paragraph(Stream.of(lines).flatMap(List::stream).toList(), Optional.empty());
    }
  }

  /** A result whose CSV is its data, flattened to one row. */
  public Summary(List<Paragraph> paragraphs, Fields data) {
    this(paragraphs, data, List.of(data.flattened()));
  }
}
