package slotwise.env.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a table whose header is underlined by a row of dashes, one run for each column. */
public final class FixedWidthReader extends TableReader {
  private static final Pattern HEADER_AND_RULER = Pattern.compile("(?m)^(.+)\\n(-++(?: -++)++) *$");
  private static final Pattern DASHES = Pattern.compile("-+");

  private final WhitespaceReader lines;
  private final int[] ends;

  private FixedWidthReader(Path path, String ruler) {
    super(path, true);
    lines = new WhitespaceReader(path, UTF_8);
    ends = DASHES.matcher(ruler).results().mapToInt(MatchResult::end).toArray();
  }

  /** Opens the file at its header, if the {@link InputText#head} shows such a table. */
  public static Optional<TableReader> atHeader(Path path, String head) {
    Matcher found = HEADER_AND_RULER.matcher(head);
    if (!found.find()) {
      return Optional.empty();
    }
    var table = new FixedWidthReader(path, found.group(2));
    boolean more = table.lines.next();
    while (more && !table.lines.wholeLine().strip().equals(found.group(1).strip())) {
      more = table.lines.next();
    }
    table.lines.putBack();
    table.next();
    return Optional.of(table);
  }

  @Override
  protected List<String> readRow() {
    while (lines.next()) {
      if (!lines.cells().stream().allMatch(cell -> DASHES.matcher(cell).matches())) {
        return lines.text(0).startsWith("#") ? List.of(lines.wholeLine()) : cut(lines.wholeLine());
      }
    }
    return List.of();
  }

  /** Programs pad to a width in bytes. An editor may have removed the spaces that end a line. */
  private List<String> cut(String line) {
    byte[] bytes = line.getBytes(UTF_8);
    List<String> cells = new ArrayList<>(ends.length);
    int from = 0;
    for (int end : ends) {
      int to = Math.min(end, bytes.length);
      if (to < bytes.length && bytes[to] != ' ') {
        throw error(
            "the cells do not stand under the header's dashes. Export the table with a separator, as by sacct --parsable2.");
      }
      cells.add(new String(bytes, from, to - from, UTF_8).strip());
      from = to;
    }
    return cells;
  }

  @Override
  public long line() {
    return lines.line();
  }

  @Override
  public void close() {
    lines.close();
  }
}
