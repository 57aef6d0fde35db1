package slotwise.agent.file;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.util.List;
import slotwise.env.objective.DeadlineStake;
import slotwise.env.objective.WaitStake;
import slotwise.env.objective.WeightStake;
import slotwise.env.observe.ExtraInputs;
import slotwise.env.observe.UserFeatures;

/**
 * The {@link ExtraInputs} that a policy file can hold. To add some, add an entry to {@link #ALL}.
 * The file keeps the fields of their class.
 *
 * @param featureVersion as in {@link LayoutType}
 */
public record InputType(String id, int featureVersion, Class<?> inputsClass) {
  static final List<InputType> ALL =
      List.of(
          new InputType("user", 1, UserFeatures.class),
          new InputType("weight", 1, WeightStake.class),
          new InputType("deadline", 1, DeadlineStake.class),
          new InputType("wait", 1, WaitStake.class));

  private static final Gson GSON = new Gson();

  /** Their entry in a policy file's header. */
  public static JsonObject toJson(ExtraInputs<?> inputs) {
    InputType type =
        ALL.stream()
            .filter(known -> known.inputsClass.isInstance(inputs))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("InputType does not list " + inputs));
    var json = new JsonObject();
    json.addProperty("id", type.id);
    json.addProperty("featureVersion", type.featureVersion);
    json.asMap().putAll(GSON.toJsonTree(inputs).getAsJsonObject().asMap());
    return json;
  }

  static ExtraInputs<?> fromJson(JsonObject json) {
    Saved saved = GSON.fromJson(json.toString(), Saved.class);
    for (InputType type : ALL) {
      if (type.id.equals(saved.id) && type.featureVersion == saved.featureVersion) {
        return type.inputsClass == UserFeatures.class
            ? new UserFeatures<>(saved.name, saved.sha256, saved.width, null)
            : (ExtraInputs<?>) GSON.fromJson(json.toString(), type.inputsClass);
      }
    }
    throw new IllegalArgumentException(
        "it needs version %d of the inputs '%s', which this release does not compute. Train it again, or use the release that made it"
            .formatted(saved.featureVersion, saved.id));
  }

  /** The last three are those of a user's features. */
  private record Saved(String id, int featureVersion, String name, String sha256, int width) {}
}
