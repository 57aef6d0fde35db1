package slotwise.env.io;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import slotwise.env.FileErrors;

/**
 * Writes a file whole or not at all: beside its place first, then by an atomic rename. Every
 * failure is an {@link UncheckedIOException} that names the file.
 */
public final class WholeFile implements AutoCloseable {
  /** Writes the contents, and flushes any buffer of its own. */
  @FunctionalInterface
  public interface Contents {
    void writeTo(OutputStream out) throws IOException;
  }

  private static final String PARTIAL = ".partial";

  private final Path file;
  private final Path partial;
  private final FileChannel channel;

  private WholeFile(Path file) {
    this.file = file;
    // Each writer has a file of its own, so of two the later wins whole.
    partial = file.resolveSibling("." + UUID.randomUUID() + PARTIAL);
    try {
      channel = FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** Starts a file that is written bit by bit. The target is untouched until {@link #commit}. */
  public static WholeFile open(Path file) {
    var whole = new WholeFile(file);
    whole
        .partial
        .toFile()
        .deleteOnExit(); // It may be open for minutes, and large, when Ctrl-C comes.
    return whole;
  }

  /** Whether the file is one that a writer has not finished, perhaps because it was killed. */
  public static boolean isPartial(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.startsWith(".") && name.endsWith(PARTIAL);
  }

  public static void writeString(Path file, String text) {
    write(file, out -> out.write(text.getBytes(StandardCharsets.UTF_8)));
  }

  public static void write(Path file, Contents contents) {
    try (var whole = new WholeFile(file)) {
      contents.writeTo(whole.stream());
      whole.commit();
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** The stream has no buffer, and closing it does nothing. */
  public OutputStream stream() {
    OutputStream out = Channels.newOutputStream(channel);
    return new OutputStream() {
      @Override
      public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        try {
          out.write(bytes, offset, length);
        } catch (IOException e) {
          throw failure(file, e);
        }
      }
    };
  }

  /** Puts what was written in the target's place. Flush any buffer around the stream first. */
  public void commit() {
    try {
      channel.force(true);
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  /** Discards whatever was not committed. */
  @Override
  public void close() {
    try (channel) {
      Files.deleteIfExists(partial);
    } catch (IOException e) {
      throw failure(file, e);
    }
  }

  private static UncheckedIOException failure(Path file, IOException cause) {
    return new UncheckedIOException(
        "Could not write " + file + ": " + FileErrors.reason(cause), cause);
  }
}
