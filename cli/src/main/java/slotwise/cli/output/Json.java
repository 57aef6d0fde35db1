package slotwise.cli.output;

import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;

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
}
