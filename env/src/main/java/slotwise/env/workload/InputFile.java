package slotwise.env.workload;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import slotwise.env.InputException;

/** The bytes of a user's file, plain or gzip. A failure to read is an {@link InputException}. */
final class InputFile extends FilterInputStream {
  private static final int BUFFER_BYTES = 1 << 16;

  private final Path path;

  private InputFile(Path path, InputStream bytes) {
    super(bytes);
    this.path = path;
  }

  static InputFile open(Path path) {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new InputException(
          path
              + ": this is a "
              + (Files.isDirectory(path) ? "folder" : "pipe or device")
              + ". Name a file of jobs.");
    }
    try {
      var file =
          new InputFile(path, new BufferedInputStream(Files.newInputStream(path), BUFFER_BYTES));
      file.unzipIfZipped();
      return file;
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  private void unzipIfZipped() throws IOException {
    try {
      in.mark(2);
      boolean zipped = (in.read() | (in.read() << 8)) == GZIPInputStream.GZIP_MAGIC;
      in.reset();
      in = zipped ? new GZIPInputStream(in, BUFFER_BYTES) : in;
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] buffer, int offset, int length) {
    try {
      return in.read(buffer, offset, length);
    } catch (IOException e) {
      throw failure(path, e);
    }
  }

  private static InputException failure(Path path, IOException cause) {
    return cause instanceof EOFException || cause instanceof ZipException
        ? new InputException(
            path
                + ": this gzip file is "
                + (cause instanceof EOFException ? "cut short" : "corrupt")
                + ". Copy it again from its source.")
        : InputException.unreadable(path, cause);
  }
}
