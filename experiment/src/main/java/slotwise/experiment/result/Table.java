package slotwise.experiment.result;

import java.util.List;
import java.util.stream.Stream;

/**
 * A table for people, whose first column names its rows.
 *
 * @param headerRows how many of the first rows name the columns
 */
public record Table(String title, int headerRows, List<List<String>> rows) {
  /** A row of a name and then other cells. */
  public static List<String> row(String name, Stream<String> cells) {
    return Stream.concat(Stream.of(name), cells).toList();
  }
}
