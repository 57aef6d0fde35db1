package slotwise.agent.onnx;

import static slotwise.agent.onnx.GraphBuilder.attribute;
import static slotwise.agent.onnx.GraphBuilder.dynamic;
import static slotwise.agent.onnx.GraphBuilder.fixed;

import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.TensorProto.DataType;
import ai.onnx.proto.OnnxMl.TensorShapeProto.Dimension;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.agent.hpc.scorer.ForecastLayout;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Selection;
import slotwise.env.io.Resources;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Layout;

/** A policy's ONNX graph, from an observation or plain quantities, and a mask, to an action. */
final class PolicyGraph {
  static final String OBSERVATION = "observation";
  static final String QUANTITIES = "quantities";
  static final String MASK = "mask";
  static final String DRAW = "draw";

  /** For each type of network that takes quantities, the file that has a formula of its name. */
  private static final Map<String, String> FORMULAS =
      Map.of(
          "logScorer", "logs.txt",
          "forecastScorer", "logs.txt",
          "pipelineScorer", "pipelines.txt",
          "pacedScorer", "pipelines.txt");

  /** A formula with one of these names, after the type of network and a dot, is an output. */
  private static final List<String> FORECASTS =
      List.of("meanRun", "urgency", "endsSoon", "wholeShare", "overrun");

  private static final Dimension BATCH = dynamic("batch");

  private final SavedPolicy policy;
  private final GraphBuilder graph = new GraphBuilder();
  private final List<String> quantities = new ArrayList<>();
  private final Dimension actions;

  PolicyGraph(SavedPolicy policy) {
    this.policy = policy;
    Layout<?> layout = policy.fullLayout();
    ImageGrid grid = layout.grid();
    actions = grid == null ? dynamic("actions") : fixed(layout.outputs());
    if (grid == null) {
      String file = FORMULAS.get(policy.networkType());
      String rows =
          file == null
              ? graph.input(OBSERVATION, DataType.FLOAT, BATCH, actions, fixed(layout.inputs()))
              : scaledQuantities(file);
      choose(graph.node("Flatten", layers(policy.architecture(), policy.parameters(), rows)));
    } else {
      graph.input(OBSERVATION, DataType.FLOAT, BATCH, fixed(grid.rows()), fixed(grid.columns()));
      choose(
          layers(policy.architecture(), policy.parameters(), graph.node("Flatten", OBSERVATION)));
    }
  }

  GraphProto build() {
    return graph.build();
  }

  /** The name of each column of its input, or none if that is an observation. */
  List<String> quantities() {
    return List.copyOf(quantities);
  }

  /** Extra inputs are the last columns, and pass through as they are. */
  private String scaledQuantities(String file) {
    String legal = graph.node("Unsqueeze", MASK, graph.integer(2, 1L));
    boolean isRevised = policy.layout() instanceof ForecastLayout forecast && forecast.revised();
    var formulas =
        new Formulas(
            read(file) + (isRevised ? read("logs-revised.txt") : ""),
            graph,
            this::column,
            functions(legal));
    List<String> parts = new ArrayList<>(List.of(formulas.valueOf(policy.networkType())));
    for (String name : FORECASTS) {
      String formula = policy.networkType() + "." + name;
      if (formulas.defines(formula)) {
        graph.output(
            name, graph.node("Flatten", formulas.valueOf(formula)), DataType.FLOAT, BATCH, actions);
      }
    }
    for (int extra = 0; extra < policy.fullLayout().inputs() - policy.layout().inputs(); extra++) {
      parts.add(column("extra" + extra));
    }
    String features =
        graph.node(
            "Where", legal, graph.node("Concat", parts, attribute("axis", 2)), graph.scalar(0));
    graph.output(
        "features", features, DataType.FLOAT, BATCH, actions, fixed(policy.fullLayout().inputs()));
    graph.input(QUANTITIES, DataType.FLOAT, BATCH, actions, fixed(quantities.size()));
    return features;
  }

  private String column(String name) {
    quantities.add(name);
    return graph.node(
        "Gather",
        List.of(QUANTITIES, graph.integer(quantities.size() - 1, 1L)),
        attribute("axis", 2));
  }

  private Map<String, UnaryOperator<String>> functions(String legal) {
    return Map.of(
        "sum",
        values -> graph.node("ReduceSum", values, graph.integer(-1, 1L)),
        "sumBefore",
        values ->
            graph.node("CumSum", List.of(values, graph.integer(-1)), attribute("exclusive", 1)),
        "leastOfAllRows",
        value ->
            graph.node(
                "ReduceMin",
                List.of(graph.node("Where", legal, value, graph.scalar(Float.MAX_VALUE))),
                GraphBuilder.axes(1)),
        "predictor",
        inputs -> {
          Predictor predictor = ((ForecastLayout) policy.layout()).predictor();
          return layers(Predictor.architectureOf(predictor.hidden()), predictor.flat(), inputs);
        });
  }

  private String layers(Architecture architecture, float[] parameters, String input) {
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

  private void choose(String scores) {
    graph.input(MASK, DataType.BOOL, BATCH, actions);
    String masked = graph.node("Where", MASK, scores, graph.scalar(-Float.MAX_VALUE));
    String probabilities = graph.node("Softmax", List.of(masked), attribute("axis", 1));
    String ranks = policy.selection() == Selection.ARGMAX ? masked : ranksOfDraw(probabilities);
    graph.output(
        "action",
        graph.node("ArgMax", List.of(ranks), attribute("axis", 1), attribute("keepdims", 0)),
        DataType.INT64,
        BATCH);
    graph.output("probabilities", probabilities, DataType.FLOAT, BATCH, actions);
  }

  /**
   * Ranks highest the first legal action at which the running sum of probabilities passes the draw,
   * or the last legal one if rounding leaves the sum short.
   */
  private String ranksOfDraw(String probabilities) {
    String draw =
        graph.node("Unsqueeze", graph.input(DRAW, DataType.FLOAT, BATCH), graph.integer(1, 1L));
    String sums = graph.node("CumSum", probabilities, graph.integer(1));
    String passed = graph.node("Where", graph.node("Greater", sums, draw), graph.scalar(2), sums);
    return graph.node("Where", MASK, passed, graph.scalar(-1));
  }

  private static String read(String resource) {
    return Resources.text(PolicyGraph.class, resource);
  }
}
