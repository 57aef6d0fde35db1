package slotwise.env.io;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import slotwise.env.InputException;

/**
 * Reads the array "jobs" of a JSON file as a table, one job at a time, so that a large file fits.
 */
public final class JsonTable extends TableReader {
  private static final Pattern PLACE = Pattern.compile("at line (\\d+) column \\d+");

  private final InputText text;
  private final JsonReader json;
  private final Function<JsonElement, List<String>> toCells;
  private boolean inArray;
  private long job;

  /** The function gives a job's cells, in the order of the header. */
  public JsonTable(Path path, List<String> header, Function<JsonElement, List<String>> toCells) {
    super(path, true);
    this.toCells = toCells;
    text = new InputText(path, StandardCharsets.UTF_8);
    json = new JsonReader(text);
    // Exports that were joined are several objects in one file.
    json.setStrictness(com.google.gson.Strictness.LENIENT);
    setHeader(header);
  }

  /** The member of a file's outer object, or JSON's null. */
  public static JsonElement member(Path path, String name) {
    try (var table = new JsonTable(path, List.of(), job -> List.of())) {
      return table.reading(
          () ->
              table.seek(name)
                  ? JsonParser.parseReader(table.json)
                  : com.google.gson.JsonNull.INSTANCE);
    }
  }

  /** The value that these names lead to, or JSON's null. */
  public static JsonElement at(JsonElement from, String... names) {
    JsonElement value = from;
    for (String name : names) {
      value =
          value instanceof JsonObject object && object.has(name)
              ? object.get(name)
              : com.google.gson.JsonNull.INSTANCE;
    }
    return value;
  }

  /** A value as a cell. Null is empty. */
  public static String cell(JsonElement value) {
    return value.isJsonPrimitive()
        ? value.getAsString()
        : value.isJsonNull() ? "" : value.toString();
  }

  @Override
  protected List<String> readRow() {
    return reading(
        () -> {
          while (!inArray || !json.hasNext()) {
            if (inArray) {
              json.endArray();
            }
            inArray = seek("jobs");
            if (!inArray) {
              return List.of();
            }
            json.beginArray();
          }
          job++;
          return toCells.apply(JsonParser.parseReader(json));
        });
  }

  /** Moves to the value of the next outer member with this name, if there is one. */
  private boolean seek(String name) throws IOException {
    while (true) {
      switch (json.peek()) {
        case END_DOCUMENT -> {
          return false;
        }
        case END_OBJECT -> json.endObject();
        case NAME -> {
          if (json.nextName().equals(name)) {
            return true;
          }
          json.skipValue();
        }
        default -> json.beginObject();
      }
    }
  }

  private interface Step<T> {
    T take() throws IOException;
  }

  private <T> T reading(Step<T> step) {
    try {
      return step.take();
    } catch (IOException | JsonParseException | IllegalStateException e) {
      Matcher place = PLACE.matcher(String.valueOf(e.getMessage()));
      throw new InputException(
          "%s: this JSON is cut short or damaged%s. It must be an object with an array named jobs, as from sacct --json or for Batsim."
              .formatted(path(), place.find() ? " " + place.group() : ""));
    }
  }

  /** A file may be one line, so a job is named by its place in the array. */
  @Override
  InputException errorAt(long line, String problem) {
    return new InputException(path() + ", job " + line + " of the file: " + problem);
  }

  @Override
  public long line() {
    return job;
  }

  @Override
  public void close() {
    text.close();
  }
}
