package slotwise.cli.output;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;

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
