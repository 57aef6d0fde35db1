package slotwise.agent.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto.Dimension;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Builds an ONNX graph. Methods return the name of the value they make. */
final class GraphBuilder {
  private final GraphProto.Builder graph = GraphProto.newBuilder().setName("slotwise_policy");

  static Dimension fixed(int size) {
    return Dimension.newBuilder().setDimValue(size).build();
  }

  static Dimension dynamic(String name) {
    return Dimension.newBuilder().setDimParam(name).build();
  }

  static AttributeProto attribute(String name, int value) {
    return AttributeProto.newBuilder()
        .setName(name)
        .setType(AttributeProto.AttributeType.INT)
        .setI(value)
        .build();
  }

  static AttributeProto axes(int axis) {
    return AttributeProto.newBuilder()
        .setName("axes")
        .setType(AttributeProto.AttributeType.INTS)
        .addInts(axis)
        .build();
  }

  String input(String name, TensorProto.DataType type, Dimension... shape) {
    graph.addInput(describe(name, type, shape));
    return name;
  }

  void output(String name, String value, TensorProto.DataType type, Dimension... shape) {
    graph.addNode(NodeProto.newBuilder().setOpType("Identity").addInput(value).addOutput(name));
    graph.addOutput(describe(name, type, shape));
  }

  String node(String operator, String... inputs) {
    return node(operator, List.of(inputs));
  }

  String node(String operator, List<String> inputs, AttributeProto... attributes) {
    String name = operator + graph.getNodeCount();
    graph.addNode(
        NodeProto.newBuilder()
            .setOpType(operator)
            .addAllInput(inputs)
            .addAllAttribute(List.of(attributes))
            .addOutput(name));
    return name;
  }

  String floats(float[] values, Long... shape) {
    ByteBuffer bytes =
        ByteBuffer.allocate(values.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(values);
    return constant(
        TensorProto.newBuilder()
            .setDataType(TensorProto.DataType.FLOAT_VALUE)
            .addAllDims(List.of(shape))
            .setRawData(ByteString.copyFrom(bytes)));
  }

  String scalar(float value) {
    return floats(new float[] {value});
  }

  String integer(long value, Long... shape) {
    return constant(
        TensorProto.newBuilder()
            .setDataType(TensorProto.DataType.INT64_VALUE)
            .addAllDims(List.of(shape))
            .addInt64Data(value));
  }

  GraphProto build() {
    return graph.build();
  }

  private String constant(TensorProto.Builder tensor) {
    String name = "constant" + graph.getInitializerCount();
    graph.addInitializer(tensor.setName(name));
    return name;
  }

  private static ValueInfoProto describe(
      String name, TensorProto.DataType type, Dimension... shape) {
    var tensor =
        TypeProto.Tensor.newBuilder()
            .setElemType(type.getNumber())
            .setShape(TensorShapeProto.newBuilder().addAllDim(List.of(shape)));
    return ValueInfoProto.newBuilder()
        .setName(name)
        .setType(TypeProto.newBuilder().setTensorType(tensor))
        .build();
  }
}
