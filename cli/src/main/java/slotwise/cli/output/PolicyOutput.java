package slotwise.cli.output;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.io.PrintWriter;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.LogLayout;
import slotwise.experiment.config.Key;

/** Prints what a policy file says about itself. */
public final class PolicyOutput {
  private PolicyOutput() {}

  public static void print(SavedPolicy policy, Format format, PrintWriter out) {
    JsonObject json = toJson(policy);
    format.print(out, to -> printTable(json, to), () -> json);
  }

  private static void printTable(JsonObject json, PrintWriter out) {
    Json.flattened(json)
        .asMap()
        .forEach((key, value) -> out.printf("%-22s%s%n", key, printable(value.getAsString())));
  }

  private static JsonObject toJson(SavedPolicy policy) {
    var gson = new Gson();
    var json = new JsonObject();
    json.addProperty("network", policy.networkType());
    json.addProperty("inputs", policy.architecture().inputs());
    json.add("hidden", gson.toJsonTree(policy.architecture().hidden()));
    json.addProperty("outputs", policy.architecture().outputs());
    json.addProperty("parameters", policy.architecture().parameters());
    json.addProperty("selection", Key.nameOf(policy.selection()));
    json.addProperty("weightsSha256", policy.weightsSha256());
    json.add("layout", gson.toJsonTree(policy.layout()));
    if (!(policy.layout() instanceof LogLayout)) {
      policy.window().ifPresent(window -> json.add("window", gson.toJsonTree(window)));
    }
    json.asMap().putAll(gson.toJsonTree(policy.origin()).getAsJsonObject().asMap());
    json.add("config", json.remove("config")); // It is long, so it goes last.
    return json;
  }

  /** A policy may come from anyone, so its text must not drive the terminal. */
  private static String printable(String text) {
    return text.strip()
        .replaceAll("[\\p{Cc}&&[^\\n]]", "?")
        .replace("\n", System.lineSeparator() + " ".repeat(22));
  }
}
