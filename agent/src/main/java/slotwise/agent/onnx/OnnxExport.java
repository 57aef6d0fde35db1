package slotwise.agent.onnx;

import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import com.google.gson.Gson;
import com.google.gson.JsonObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import slotwise.agent.file.InputType;
import slotwise.agent.file.LayoutType;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.cluster.Window;
import slotwise.env.io.WholeFile;

/** Writes a policy as an ONNX model that gives its action. */
public final class OnnxExport {
  private static final int IR_VERSION = 7;
  private static final int OPSET = 13;

  private OnnxExport() {}

  public static void write(SavedPolicy policy, Path file) {
    var graph = new PolicyGraph(policy);
    var model =
        ModelProto.newBuilder()
            .setIrVersion(IR_VERSION)
            .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(OPSET))
            .setProducerName("slotwise")
            .setGraph(graph.build());
    metadata(policy, graph.quantities())
        .forEach(
            (key, value) ->
                model.addMetadataProps(
                    StringStringEntryProto.newBuilder().setKey(key).setValue(value)));
    WholeFile.write(file, model.build()::writeTo);
  }

  private static Map<String, String> metadata(SavedPolicy policy, List<String> quantities) {
    var gson = new Gson();
    JsonObject layout = gson.toJsonTree(policy.layout()).getAsJsonObject();
    layout.remove("predictor"); // It is in the graph.
    Map<String, String> metadata =
        new TreeMap<>(
            Map.of(
                "slotwise.network", policy.networkType(),
                "slotwise.selection", policy.selection().name().toLowerCase(Locale.ROOT),
                "slotwise.layout", layout.toString(),
                "slotwise.weightsSha256", policy.weightsSha256()));
    policy
        .window()
        .ifPresent(
            window -> {
              metadata.put("slotwise.window", gson.toJson(window));
              metadata.put(
                  "slotwise.longestHold", Long.toString(Window.longestHold(window.horizon())));
            });
    if (!quantities.isEmpty()) {
      metadata.put("slotwise.quantities", gson.toJson(quantities));
    }
    if (!policy.extraInputs().isEmpty()) {
      metadata.put(
          "slotwise.extraInputs",
          gson.toJson(policy.extraInputs().stream().map(InputType::toJson).toList()));
    }
    int version = LayoutType.of(policy.layout()).featureVersion();
    if (version != LayoutType.FIRST_VERSION) {
      metadata.put("slotwise.featureVersion", Integer.toString(version));
    }
    return metadata;
  }
}
