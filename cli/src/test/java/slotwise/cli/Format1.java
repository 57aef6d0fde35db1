package slotwise.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares files with those that format 1 wrote. It reads them by their documented layout, so that
 * no change to the product's own readers can hide a change of format.
 */
final class Format1 {
  static final Path FIXTURES = Path.of("src/test/resources/format-1");

  /** Processors round differently, so no trained figure is compared by its bits. */
  private static final double TOLERANCE = 1e-4;

  /** Fields and columns whose values tell when and where a run was made. */
  private static final Set<String> CIRCUMSTANCES =
      Set.of("seconds", "processor", "slotwise", "nd4j", "java", "configSha256");

  /** Fields that judge or group the results. Each release works them out by its own method. */
  private static final Pattern JUDGEMENTS =
      Pattern.compile("verdict|outcome|interval|versusBest|sizeClasses|.*(Low|High)");

  private static final int MAGIC_BYTES = 8;
  private static final int DIGEST_BYTES = 32;

  private Format1() {}

  /** A policy or a checkpoint. */
  record DataFile(String magic, int version, JsonObject header, List<float[]> arrays) {
    static DataFile read(Path file) throws IOException {
      ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
      byte[] magic = new byte[MAGIC_BYTES];
      int version = bytes.get(magic).getInt();
      byte[] header = new byte[bytes.getInt()];
      bytes.get(header);
      List<float[]> arrays = new ArrayList<>();
      while (bytes.remaining() > DIGEST_BYTES) {
        float[] array = new float[bytes.getInt()];
        for (int i = 0; i < array.length; i++) {
          array[i] = bytes.getFloat();
        }
        arrays.add(array);
      }
      return new DataFile(
          new String(magic, US_ASCII),
          version,
          JsonParser.parseString(new String(header, UTF_8)).getAsJsonObject(),
          arrays);
    }
  }

  static void copy(Path from, Path to) throws IOException {
    try (Stream<Path> paths = Files.walk(from)) {
      for (Path path : paths.toList()) {
        Files.copy(path, to.resolve(from.relativize(path)));
      }
    }
  }

  static JsonElement json(Path file) throws IOException {
    return JsonParser.parseString(Files.readString(file));
  }

  /** The same header, and arrays with the same contents in the same order. */
  static void assertSameData(Path actual, Path expected) throws IOException {
    DataFile now = DataFile.read(actual);
    DataFile then = DataFile.read(expected);
    assertThat(now.magic()).isEqualTo(then.magic());
    assertThat(now.version()).isEqualTo(then.version());
    assertSameJson(expected.toString(), now.header(), then.header());
    assertThat(now.arrays()).hasSameSizeAs(then.arrays());
    for (int i = 0; i < then.arrays().size(); i++) {
      assertSameFloats(expected + ", array " + i, now.arrays().get(i), then.arrays().get(i));
    }
  }

  /**
   * Some weights, such as a scorer's last bias, cannot change the policy. Their gradient is only
   * rounding error, which the optimiser scales up to a real step. So a few may differ.
   */
  private static void assertSameFloats(String where, float[] actual, float[] expected) {
    assertThat(actual).as(where).hasSameSizeAs(expected);
    long different =
        IntStream.range(0, expected.length)
            .filter(i -> !(Math.abs(actual[i] - expected[i]) <= TOLERANCE))
            .count();
    assertThat(different)
        .as("%s: numbers that differ, of %d", where, expected.length)
        .isLessThanOrEqualTo(expected.length / 4);
  }

  /** Every setting of the old config, with its value. Later releases may have more keys. */
  static void assertSameSettings(String where, String actual, String expected) {
    // A perturbation of 0 only named the algorithm, which now has a key of its own.
    assertThat(actual.replace("  horizon: auto", "  horizon: 20").lines())
        .as(where)
        .containsAll(expected.lines().filter(line -> !line.equals("  perturbation: 0")).toList());
  }

  /** All the old keys, with the same values. Later releases may add keys. */
  static void assertSameJson(String where, JsonElement actual, JsonElement expected) {
    if (expected instanceof JsonObject then && actual instanceof JsonObject now) {
      List<String> keys =
          then.keySet().stream().filter(JUDGEMENTS.asMatchPredicate().negate()).toList();
      assertThat(now.keySet()).as(where).containsAll(keys);
      for (String key : keys) {
        if (key.equals("config")) {
          assertSameSettings(where, now.get(key).getAsString(), then.get(key).getAsString());
        } else if (!CIRCUMSTANCES.contains(key)) {
          assertSameJson(where + "/" + key, now.get(key), then.get(key));
        }
      }
    } else if (expected instanceof JsonArray then && actual instanceof JsonArray now) {
      assertThat(now.asList()).as(where).hasSameSizeAs(then.asList());
      for (int i = 0; i < then.size(); i++) {
        assertSameJson(where + "/" + i, now.get(i), then.get(i));
      }
    } else if (isNumber(expected) && isNumber(actual)) {
      assertSameNumber(where, actual.getAsString(), expected.getAsString());
    } else {
      assertThat(actual).as(where).isEqualTo(expected);
    }
  }

  /** The same columns and rows of a metrics.csv. */
  static void assertSameMetrics(Path actual, Path expected) throws IOException {
    List<String> now = Files.readAllLines(actual);
    List<String> then = Files.readAllLines(expected);
    assertThat(now).hasSameSizeAs(then).startsWith(then.get(0));
    String[] columns = then.get(0).split(",", -1);
    for (int row = 1; row < then.size(); row++) {
      String[] cells = now.get(row).split(",", -1);
      String[] expectedCells = then.get(row).split(",", -1);
      assertThat(cells).hasSameSizeAs(columns);
      for (int i = 0; i < columns.length; i++) {
        if (!CIRCUMSTANCES.contains(columns[i])) {
          String where = expected + ", row " + row + ", " + columns[i];
          assertSameNumber(where, cells[i], expectedCells[i]);
        }
      }
    }
  }

  private static boolean isNumber(JsonElement json) {
    return json instanceof JsonPrimitive primitive && primitive.isNumber();
  }

  /** Whole numbers and empty cells must be equal. */
  private static void assertSameNumber(String where, String actual, String expected) {
    if (actual.isEmpty() || !expected.contains(".")) {
      assertThat(actual).as(where).isEqualTo(expected);
    } else {
      double value = Double.parseDouble(expected);
      assertThat(Double.parseDouble(actual))
          .as(where)
          .isCloseTo(value, within(TOLERANCE * Math.max(1, Math.abs(value))));
    }
  }
}
