package slotwise.agent.file;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import slotwise.agent.network.Selection;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.Window;
import slotwise.env.observe.ExtraInputs;
import slotwise.env.observe.Layout;

/** Reads and writes {@link SavedPolicy} files. */
public final class PolicyFile {
  private static final DataFormat FORMAT = new DataFormat("policy", "SLOTWPOL", 1);

  /** Only policies with extra inputs need this, so that earlier releases still read the others. */
  private static final DataFormat WITH_EXTRA_INPUTS = new DataFormat("policy", "SLOTWPOL", 2);

  private static final Gson GSON = new Gson();

  /** What follows the layout in the header. A layout for a cluster comes with a window. */
  private record Header(
      @Nullable Integer featureVersion,
      @Nullable List<JsonObject> extraInputs,
      @Nullable Window window,
      List<Integer> hidden,
      Selection selection,
      Origin origin) {}

  private PolicyFile() {}

  public static void write(SavedPolicy policy, Path file) {
    LayoutType type = LayoutType.of(policy.layout());
    List<JsonObject> extras = policy.extraInputs().stream().map(InputType::toJson).toList();
    var header =
        new Header(
            type.featureVersion() == LayoutType.FIRST_VERSION ? null : type.featureVersion(),
            extras.isEmpty() ? null : extras,
            policy.window().orElse(null),
            policy.hidden(),
            policy.selection(),
            policy.origin());
    var json = new JsonObject();
    json.add(type.id(), GSON.toJsonTree(policy.layout()));
    json.asMap().putAll(GSON.toJsonTree(header).getAsJsonObject().asMap());
    (extras.isEmpty() ? FORMAT : WITH_EXTRA_INPUTS).write(file, json, List.of(policy.parameters()));
  }

  public static SavedPolicy read(Path file) {
    return WITH_EXTRA_INPUTS.read(file, JsonObject.class, PolicyFile::policyOf);
  }

  /** Reads a file's contents. The name is for messages. */
  public static SavedPolicy read(byte[] contents, String name) {
    return WITH_EXTRA_INPUTS.read(contents, name, JsonObject.class, PolicyFile::policyOf);
  }

  private static SavedPolicy policyOf(JsonObject json, List<float[]> arrays) {
    // Gson refuses a number that is no int when it parses text, but truncates it in a tree.
    Header header = GSON.fromJson(json.toString(), Header.class);
    LayoutType type = typeOf(json, header);
    Layout<?> layout = GSON.fromJson(json.get(type.id()).toString(), type.layoutClass());
    if (layout instanceof ClusterLayout cluster
        && !cluster.isValid(Objects.requireNonNull(header.window(), "it has no window"))) {
      throw new IllegalArgumentException("it declares no layout, or one of absurd size");
    }
    List<ExtraInputs<?>> extras = new ArrayList<>();
    if (header.extraInputs() != null) {
      header.extraInputs().forEach(entry -> extras.add(InputType.fromJson(entry)));
    }
    return new SavedPolicy(
        layout,
        extras,
        Optional.ofNullable(header.window()),
        header.hidden(),
        Objects.requireNonNull(header.selection(), "it has no known selection"),
        Objects.requireNonNull(header.origin(), "it has no origin"),
        arrays.get(0));
  }

  private static LayoutType typeOf(JsonObject json, Header header) {
    int version = Objects.requireNonNullElse(header.featureVersion(), LayoutType.FIRST_VERSION);
    for (LayoutType type : LayoutType.ALL) {
      if (json.get(type.id()) instanceof JsonObject) {
        if (version != type.featureVersion()) {
          throw new IllegalArgumentException(
              "it was trained on version %d of the %s layout's features, and this release computes version %d. Train it again, or use the release that made it"
                  .formatted(version, type.id(), type.featureVersion()));
        }
        return type;
      }
    }
    throw new IllegalArgumentException(
        "it declares no layout out of %s. If a later release made it, upgrade Slotwise"
            .formatted(LayoutType.ALL.stream().map(LayoutType::id).toList()));
  }
}
