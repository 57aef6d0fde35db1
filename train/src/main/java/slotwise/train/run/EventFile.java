package slotwise.train.run;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.zip.CRC32C;
import org.nd4j.shade.protobuf.CodedOutputStream;
import org.tensorflow.framework.Summary;

/** Encodes TensorBoard's event files: Event messages in TFRecord frames. */
final class EventFile {
  // Field numbers in TensorFlow's event.proto, for which ND4J has no class.
  private static final int WALL_TIME = 1;
  private static final int STEP = 2;
  private static final int FILE_VERSION = 3;
  private static final int SUMMARY = 5;
  private static final int SESSION_LOG = 7;

  /** A SessionLog message whose field 1, the status, is 1 for START. */
  private static final byte[] SESSION_START = {8, 1};

  private interface Fields {
    void writeTo(CodedOutputStream event) throws IOException;
  }

  private EventFile() {}

  /** The record that every file starts with. */
  static byte[] header(double wallTime) throws IOException {
    return event(wallTime, event -> event.writeString(FILE_VERSION, "brain.Event:2"));
  }

  /** Tells TensorBoard to forget what it has seen of this step and later ones. */
  static byte[] start(double wallTime, long step) throws IOException {
    return event(
        wallTime,
        event -> {
          event.writeInt64(STEP, step);
          event.writeByteArray(SESSION_LOG, SESSION_START);
        });
  }

  static byte[] scalars(double wallTime, long step, Map<String, Float> values) throws IOException {
    var summary = Summary.newBuilder();
    values.forEach((tag, value) -> summary.addValueBuilder().setTag(tag).setSimpleValue(value));
    return event(
        wallTime,
        event -> {
          event.writeInt64(STEP, step);
          event.writeMessage(SUMMARY, summary.build());
        });
  }

  private static byte[] event(double wallTime, Fields fields) throws IOException {
    var bytes = new ByteArrayOutputStream();
    CodedOutputStream event = CodedOutputStream.newInstance(bytes, 256);
    event.writeDouble(WALL_TIME, wallTime);
    fields.writeTo(event);
    event.flush();
    ByteBuffer frame = ByteBuffer.allocate(bytes.size() + 16).order(ByteOrder.LITTLE_ENDIAN);
    frame
        .putLong(bytes.size())
        .putInt(maskedCrc(frame, 0))
        .put(bytes.toByteArray())
        .putInt(maskedCrc(frame, 12));
    return frame.array();
  }

  /** Of the frame's bytes from there to its position. */
  private static int maskedCrc(ByteBuffer frame, int from) {
    var crc = new CRC32C();
    crc.update(frame.slice(from, frame.position() - from));
    return Integer.rotateRight((int) crc.getValue(), 15) + 0xa282ead8;
  }
}
