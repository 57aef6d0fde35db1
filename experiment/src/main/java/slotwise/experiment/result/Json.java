package slotwise.experiment.result;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import com.google.gson.ToNumberPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import slotwise.env.InputException;
import slotwise.env.io.WholeFile;

/** JSON as Slotwise writes it, in its folders and in its output. */
public final class Json {
  private Json() {}

  /** Plain data or a record, indented and with a line end. */
  public static String text(Object data) {
    return builder().setPrettyPrinting().serializeNulls().create().toJson(data) + "\n";
  }

  /** The same on one line. */
  public static String line(Object data) {
    return builder().create().toJson(data);
  }

  /** A record's components as plain data, with its numbers spelled as JSON spells them. */
  public static Fields fieldsOf(Object record) {
    return builder()
        .setObjectToNumberStrategy(ToNumberPolicy.LAZILY_PARSED_NUMBER)
        .create()
        .fromJson(line(record), Fields.class);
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

  private static GsonBuilder builder() {
    return new GsonBuilder().disableHtmlEscaping().serializeSpecialFloatingPointValues();
  }
}
