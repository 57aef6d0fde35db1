package slotwise.agent.file;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import slotwise.env.InputException;
import slotwise.env.Sha256;
import slotwise.env.io.WholeFile;

/**
 * A versioned, checksummed file of plain data: a JSON header and arrays of floats.
 *
 * <p>In little-endian order: 8 magic bytes, the version, the length of the header, the header, each
 * array as its length and its floats, and the SHA-256 of all that.
 *
 * @param kind what users call such a file
 */
public record DataFormat(String kind, String magic, int version) {
  private static final long MAX_BYTES = 1L << 30;
  private static final String MAGIC_PREFIX = "SLOTW";
  private static final int PREAMBLE_BYTES = 16;
  private static final Gson GSON = new Gson();

  /** Whether the file begins as every kind of ours does. */
  public static boolean isOurs(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MAGIC_PREFIX.length()), StandardCharsets.US_ASCII)
          .equals(MAGIC_PREFIX);
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
  }

  public void write(Path file, Object header, List<float[]> arrays) {
    byte[] json = GSON.toJson(header).getBytes(StandardCharsets.UTF_8);
    int arrayBytes =
        arrays.stream().mapToInt(array -> Integer.BYTES + array.length * Float.BYTES).sum();
    ByteBuffer bytes =
        ByteBuffer.allocate(PREAMBLE_BYTES + json.length + arrayBytes + Sha256.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .put(magic.getBytes(StandardCharsets.US_ASCII))
        .putInt(version)
        .putInt(json.length)
        .put(json);
    for (float[] array : arrays) {
      bytes.putInt(array.length).asFloatBuffer().put(array);
      bytes.position(bytes.position() + array.length * Float.BYTES);
    }
    byte[] all = bytes.array();
    bytes.put(checksum(all));
    WholeFile.write(file, out -> out.write(all));
  }

  /** Any failure of {@code build} counts as invalid contents. */
  public <H, T> T read(Path file, Class<H> headerType, BiFunction<H, List<float[]>, T> build) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new InputException("%s: too large to be a Slotwise %s.".formatted(file, kind));
      }
      return read(Files.readAllBytes(file), file.toString(), headerType, build);
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
  }

  /** The same for a file's contents. Its name is for messages. */
  public <H, T> T read(
      byte[] contents, String file, Class<H> headerType, BiFunction<H, List<float[]>, T> build) {
    ByteBuffer bytes = verified(contents, file);
    try {
      int headerLength = bytes.getInt();
      H header =
          GSON.fromJson(
              StandardCharsets.UTF_8.decode(take(bytes, headerLength)).toString(), headerType);
      List<float[]> arrays = new ArrayList<>();
      while (bytes.hasRemaining()) {
        FloatBuffer floats = take(bytes, (long) bytes.getInt() * Float.BYTES).asFloatBuffer();
        float[] array = new float[floats.remaining()];
        floats.get(array);
        arrays.add(array);
      }
      return build.apply(header, arrays);
    } catch (RuntimeException e) {
      throw new InputException(
          "%s: this %s is not valid: %s."
              .formatted(file, kind, Objects.requireNonNullElse(e.getCause(), e).getMessage()));
    }
  }

  /** Returns what lies between the version and the checksum. */
  private ByteBuffer verified(byte[] all, String file) {
    if (!new String(all, 0, Math.min(all.length, magic.length()), StandardCharsets.US_ASCII)
        .equals(magic)) {
      throw new InputException("%s: not a Slotwise %s file.".formatted(file, kind));
    }
    int end = all.length - Sha256.BYTES;
    if (end < PREAMBLE_BYTES
        || !Arrays.equals(checksum(all), Arrays.copyOfRange(all, end, all.length))) {
      throw new InputException(
          "%s: this %s is cut short or corrupt. Copy it again from its source."
              .formatted(file, kind));
    }
    ByteBuffer bytes =
        ByteBuffer.wrap(all, magic.length(), end - magic.length()).order(ByteOrder.LITTLE_ENDIAN);
    int found = bytes.getInt();
    if (found > version) {
      throw new InputException(
          "%s: this %s has format %d, and this release reads up to %d. Upgrade Slotwise."
              .formatted(file, kind, found, version));
    }
    return bytes;
  }

  private static ByteBuffer take(ByteBuffer bytes, long declared) {
    if (declared < 0 || declared > bytes.remaining()) {
      throw new IllegalArgumentException("it declares an absurd size, larger than the file");
    }
    int length = (int) declared;
    ByteBuffer part = bytes.slice(bytes.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.position(bytes.position() + length);
    return part;
  }

  private static byte[] checksum(byte[] file) {
    MessageDigest digest = Sha256.newDigest();
    digest.update(file, 0, file.length - Sha256.BYTES);
    return digest.digest();
  }
}
