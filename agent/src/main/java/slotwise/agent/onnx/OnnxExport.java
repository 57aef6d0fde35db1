package slotwise.agent.onnx;

import static slotwise.agent.onnx.GraphBuilder.attribute;
import static slotwise.agent.onnx.GraphBuilder.dynamic;
import static slotwise.agent.onnx.GraphBuilder.fixed;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto.Dimension;
import com.google.gson.Gson;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import slotwise.agent.file.LayoutType;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Selection;
import slotwise.env.cluster.Window;
import slotwise.env.io.WholeFile;
import slotwise.env.observe.ImageGrid;

/** Writes a policy as an ONNX model that goes from observations and a mask to an action. */
public final class OnnxExport {
  private static final int IR_VERSION = 7;
  private static final int OPSET = 13;
  private static final Dimension BATCH = dynamic("batch");

  private OnnxExport() {}

  public static void write(SavedPolicy policy, Path file) {
    var model =
        ModelProto.newBuilder()
            .setIrVersion(IR_VERSION)
            .addOpsetImport(OperatorSetIdProto.newBuilder().setVersion(OPSET))
            .setProducerName("slotwise")
            .setGraph(graph(policy));
    metadata(policy)
        .forEach(
            (key, value) ->
                model.addMetadataProps(
                    StringStringEntryProto.newBuilder().setKey(key).setValue(value)));
    WholeFile.write(file, model.build()::writeTo);
  }

  private static Map<String, String> metadata(SavedPolicy policy) {
    var gson = new Gson();
    Map<String, String> metadata =
        new TreeMap<>(
            Map.of(
                "slotwise.network", policy.networkType(),
                "slotwise.selection", policy.selection().name().toLowerCase(Locale.ROOT),
                "slotwise.layout", gson.toJson(policy.layout()),
                "slotwise.weightsSha256", policy.weightsSha256()));
    policy
        .window()
        .ifPresent(
            window -> {
              metadata.put("slotwise.window", gson.toJson(window));
              metadata.put(
                  "slotwise.longestHold", Long.toString(Window.longestHold(window.horizon())));
            });
    int version = LayoutType.of(policy.layout()).featureVersion();
    if (version != LayoutType.FIRST_VERSION) {
      metadata.put("slotwise.featureVersion", Integer.toString(version));
    }
    return metadata;
  }

  private static GraphProto graph(SavedPolicy policy) {
    var graph = new GraphBuilder();
    ImageGrid grid = policy.layout().grid();
    Dimension actions = grid == null ? dynamic("actions") : fixed(policy.layout().outputs());
    String scores;
    if (grid == null) {
      String rows =
          graph.input(
              "observation", DataType.FLOAT, BATCH, actions, fixed(policy.layout().inputs()));
      scores = graph.node("Flatten", layers(graph, policy, rows));
    } else {
      String image =
          graph.input(
              "observation", DataType.FLOAT, BATCH, fixed(grid.rows()), fixed(grid.columns()));
      scores = layers(graph, policy, graph.node("Flatten", image));
    }
    String mask = graph.input("mask", DataType.BOOL, BATCH, actions);
    String masked = graph.node("Where", mask, scores, graph.scalar(-Float.MAX_VALUE));
    String probabilities = graph.node("Softmax", List.of(masked), attribute("axis", 1));
    String ranks =
        policy.selection() == Selection.ARGMAX ? masked : ranksOfDraw(graph, probabilities, mask);
    graph.output(
        "action",
        graph.node("ArgMax", List.of(ranks), attribute("axis", 1), attribute("keepdims", 0)),
        DataType.INT64,
        BATCH);
    graph.output("probabilities", probabilities, DataType.FLOAT, BATCH, actions);
    return graph.build();
  }

  private static String layers(GraphBuilder graph, SavedPolicy policy, String input) {
    Architecture architecture = policy.architecture();
    float[] parameters = policy.parameters();
    String values = input;
    for (int layer = 0; layer < architecture.layers(); layer++) {
      long units = architecture.outputsOf(layer);
      int biasOffset = architecture.biasOffset(layer);
      String weights =
          graph.floats(
              Arrays.copyOfRange(parameters, architecture.weightOffset(layer), biasOffset),
              units,
              (long) architecture.inputsOf(layer));
      String biases =
          graph.floats(
              Arrays.copyOfRange(parameters, biasOffset, architecture.weightOffset(layer + 1)),
              units);
      String product = graph.node("MatMul", values, graph.node("Transpose", weights));
      values = graph.node("Add", product, biases);
      if (layer < architecture.layers() - 1) {
        values = graph.node("Relu", values);
      }
    }
    return values;
  }

  /**
   * Ranks highest the first legal action at which the running sum of probabilities passes the draw,
   * or the last legal one if rounding leaves the sum short.
   */
  private static String ranksOfDraw(GraphBuilder graph, String probabilities, String mask) {
    String draw =
        graph.node("Unsqueeze", graph.input("draw", DataType.FLOAT, BATCH), graph.integer(1, 1L));
    String sums = graph.node("CumSum", probabilities, graph.integer(1));
    String passed = graph.node("Where", graph.node("Greater", sums, draw), graph.scalar(2), sums);
    return graph.node("Where", mask, passed, graph.scalar(-1));
  }
}
