package slotwise.env.io;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.OptionalDouble;

/** Reads a table whose cells have any run of spaces or tabs between them, and no quotes. */
public final class WhitespaceReader extends TableReader {
  /** So that a file without line ends cannot fill the memory. */
  private static final int MAX_LINE = 1 << 16;

  private final InputText text;
  private final char[] chunk = new char[MAX_LINE];
  private int chunkAt;
  private int chunkEnd;
  private long line;
  private final char[] row = new char[MAX_LINE];
  private final int[] edges = new int[MAX_LINE]; // The start and the end of each cell in turn.
  private int edgeCount;
  private final String[] recent = new String[1 << 14];

  /** A cell becomes a string only when it is asked for, since logs have many unused columns. */
  private final List<String> cells =
      new AbstractList<>() {
        @Override
        public String get(int cell) {
          return new String(row, edges[2 * cell], edges[2 * cell + 1] - edges[2 * cell]);
        }

        @Override
        public int size() {
          return edgeCount / 2;
        }
      };

  /** For a file whose cells are ASCII, and whose comments may be in any encoding. */
  public WhitespaceReader(Path path) {
    this(path, StandardCharsets.ISO_8859_1);
  }

  WhitespaceReader(Path path, Charset charset) {
    super(path, true);
    text = new InputText(path, charset);
  }

  /** The current row as it is written, up to the end of its last cell. */
  public String wholeLine() {
    return new String(row, 0, edges[edgeCount - 1]);
  }

  public char firstCharacter(int column) {
    return row[edges[2 * column]];
  }

  /** A cell's text. One that came lately, such as a user's, is not made again. */
  public String recurringText(int column) {
    int from = edges[2 * column];
    int length = edges[2 * column + 1] - from;
    int hash = 0;
    for (int at = 0; at < length; at++) {
      hash = 31 * hash + row[from + at];
    }
    int slot = hash & (recent.length - 1);
    boolean same = recent[slot] != null && recent[slot].length() == length;
    for (int at = 0; same && at < length; at++) {
      same = recent[slot].charAt(at) == row[from + at];
    }
    if (!same) {
      recent[slot] = new String(row, from, length);
    }
    return recent[slot];
  }

  /** Takes only a decimal point, and parses in place, since a long log spends its time here. */
  @Override
  public OptionalDouble number(int column) {
    return NumberParser.parse(row, edges[2 * column], edges[2 * column + 1]);
  }

  @Override
  protected List<String> readRow() {
    edgeCount = 0;
    while (edgeCount == 0 && chunkEnd >= 0) {
      edgeCount = readLine();
    }
    return cells;
  }

  /** Reads a line into the row, and returns how many edges of cells it has. */
  private int readLine() {
    line++;
    int found = 0;
    int inCell = 0;
    for (int length = 0; length < MAX_LINE; ) {
      if (chunkAt == chunkEnd) {
        chunkAt = 0;
        chunkEnd = text.read(chunk, 0, chunk.length);
      }
      if (chunkEnd < 0) {
        edges[found] = length;
        return found + inCell;
      }
      int end = Math.min(chunkEnd, chunkAt + MAX_LINE - length);
      for (int at = chunkAt; at < end; at++) {
        char c = chunk[at];
        // Cells are short and of any length, so a branch on their edges would often be
        // mispredicted.
        int isText = (' ' - c) >>> 31;
        row[length] = c;
        edges[found] = length++;
        found += isText ^ inCell;
        inCell = isText;
        if (c == '\n') {
          chunkAt = at + 1;
          return found;
        }
      }
      chunkAt = end;
    }
    throw error(
        "longer than %s characters, so this is no job log. Name a file with one job on each line."
            .formatted(MAX_LINE));
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public void close() {
    text.close();
  }
}
