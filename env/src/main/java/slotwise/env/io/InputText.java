package slotwise.env.io;

import com.univocity.parsers.common.input.BomInput;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import slotwise.env.InputException;

/**
 * The text of a user's file, plain or gzip, with every line end as \n, also where joined files mix
 * them. A failure to read is an {@link InputException}.
 */
public final class InputText extends Reader {
  private static final char BYTE_ORDER_MARK = '\uFEFF';
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path path;
  private final Reader decoded;
  private boolean afterReturn;

  /** A byte order mark overrides the charset. Bytes that are not valid in it are refused. */
  public InputText(Path path, Charset charset) {
    this.path = path;
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      String kind = Files.isDirectory(path) ? "folder" : "pipe or device";
      throw new InputException(path + ": this is a " + kind + ". Name a file of jobs.");
    }
    try (InputStream start = unzipped(path)) {
      Charset marked = new BomInput(start).getCharset();
      decoded =
          new InputStreamReader(unzipped(path), (marked == null ? charset : marked).newDecoder());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** The start of a file, by which to tell its format. */
  public static String head(Path path, Charset charset) {
    try (var text = new InputText(path, charset)) {
      char[] head = new char[BUFFER_BYTES];
      int length = 0;
      while (length < head.length) {
        int count = text.read(head, length, head.length - length);
        if (count < 0) {
          break;
        }
        length += count;
      }
      return new String(head, 0, length);
    }
  }

  private static InputStream unzipped(Path path) throws IOException {
    var bytes = new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES);
    try {
      bytes.mark(2);
      boolean zipped = (bytes.read() | (bytes.read() << 8)) == GZIPInputStream.GZIP_MAGIC;
      bytes.reset();
      return zipped ? new GZIPInputStream(bytes, BUFFER_BYTES) : bytes;
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }

  @Override
  public int read(char[] buffer, int offset, int length) {
    int end = offset;
    while (end == offset && length > 0) {
      int count;
      try {
        count = decoded.read(buffer, offset, length);
      } catch (IOException e) {
        throw failure(e);
      }
      if (count < 0) {
        return -1;
      }
      // Most text needs no change, and so no copying.
      while (!afterReturn
          && end < offset + count
          && buffer[end] != '\r'
          && buffer[end] != BYTE_ORDER_MARK) {
        end++;
      }
      for (int at = end; at < offset + count; at++) {
        char c = buffer[at];
        if (c != BYTE_ORDER_MARK && (c != '\n' || !afterReturn)) {
          buffer[end++] = c == '\r' ? '\n' : c;
        }
        afterReturn = c == '\r';
      }
    }
    return end - offset;
  }

  @Override
  public void close() {
    try {
      decoded.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private InputException failure(IOException cause) {
    if (cause instanceof CharacterCodingException) {
      return new InputException(
          path
              + ": this is not UTF-8 text. If its encoding is Latin-1 or Windows-1252, save it as UTF-8, or convert it by: iconv -f WINDOWS-1252 -t UTF-8");
    }
    if (cause instanceof EOFException || cause instanceof ZipException) {
      String fault = cause instanceof EOFException ? "cut short" : "corrupt";
      return new InputException(
          path + ": this gzip file is " + fault + ". Copy it again from its source.");
    }
    return InputException.unreadable(path, cause);
  }
}
