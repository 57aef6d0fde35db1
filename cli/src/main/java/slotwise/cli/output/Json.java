package slotwise.cli.output;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import slotwise.env.InputException;
import slotwise.env.io.WholeFile;

/** JSON as every command prints it. */
public final class Json {
  private Json() {}

  public static String text(JsonElement json) {
    return new GsonBuilder()
            .setPrettyPrinting()
            .serializeNulls()
            .disableHtmlEscaping()
            .create()
            .toJson(json)
        + "\n";
  }

  /** Keeps a record in a file of Slotwise's own, which can be worked out again. */
  public static void write(Path file, Record contents) {
    WholeFile.writeString(file, text(new Gson().toJsonTree(contents)));
  }

  /** Reads what {@link #write} wrote. */
  public static <T extends Record> T read(Path file, Class<T> type) throws IOException {
    String text = Files.readString(file);
    try {
      T contents = new Gson().fromJson(text, type);
      if (contents != null) {
        return contents;
      }
    } catch (JsonParseException expected) {
      // Gets the same message as an empty file.
    }
    throw new InputException(file + " is damaged. Delete it, and it will be made again.");
  }

  /** The same fields with dotted keys in place of nesting, and arrays as text. */
  static JsonObject flattened(JsonObject json) {
    var flat = new JsonObject();
    json.asMap()
        .forEach(
            (key, value) -> {
              if (value instanceof JsonObject nested) {
                flattened(nested)
                    .asMap()
                    .forEach((inner, leaf) -> flat.add(key + "." + inner, leaf));
              } else if (value.isJsonArray()) {
                flat.addProperty(key, value.toString());
              } else {
                flat.add(key, value);
              }
            });
    return flat;
  }
}
