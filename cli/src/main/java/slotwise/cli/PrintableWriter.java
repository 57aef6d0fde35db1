package slotwise.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.regex.Pattern;

/** Shows control characters as question marks, so that no name or file can drive the terminal. */
final class PrintableWriter extends Writer {
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\r\\t]]");

  private final Writer target;

  private PrintableWriter(Writer target) {
    this.target = target;
  }

  static PrintWriter around(Writer target) {
    return new PrintWriter(new PrintableWriter(target), true);
  }

  @Override
  public void write(char[] text, int offset, int length) throws IOException {
    target.write(CONTROL.matcher(new String(text, offset, length)).replaceAll("?"));
  }

  @Override
  public void flush() throws IOException {
    target.flush();
  }

  @Override
  public void close() throws IOException {
    target.close();
  }
}
