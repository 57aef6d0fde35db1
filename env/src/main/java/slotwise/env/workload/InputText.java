package slotwise.env.workload;

import com.univocity.parsers.common.input.BomInput;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import slotwise.env.InputException;

/** The text of a user's file with every line end as \n, also where joined files mix them. */
public final class InputText extends FilterReader {
  private static final char BYTE_ORDER_MARK = '\uFEFF';

  private boolean afterReturn;

  public InputText(Path path) {
    super(decoded(path));
  }

  private static Reader decoded(Path path) {
    try (InputStream start = InputFile.open(path)) {
      Charset marked = new BomInput(start).getCharset();
      return new InputStreamReader(
          InputFile.open(path), marked == null ? StandardCharsets.UTF_8 : marked);
    } catch (IOException e) {
      throw InputException.unreadable(path, e);
    }
  }

  @Override
  public int read() throws IOException {
    char[] one = new char[1];
    return read(one, 0, 1) < 0 ? -1 : one[0];
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int end = offset;
    while (end == offset && length > 0) {
      int count = in.read(buffer, offset, length);
      if (count < 0) {
        return -1;
      }
      for (int at = offset; at < offset + count; at++) {
        char c = buffer[at];
        if (c != BYTE_ORDER_MARK && (c != '\n' || !afterReturn)) {
          buffer[end++] = c == '\r' ? '\n' : c;
        }
        afterReturn = c == '\r';
      }
    }
    return end - offset;
  }
}
