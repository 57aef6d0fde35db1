package slotwise.train.learner;

import java.nio.FloatBuffer;
import java.util.function.Consumer;
import org.bytedeco.javacpp.FloatPointer;
import org.nd4j.linalg.api.concurrency.AffinityManager.Location;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Bulk copies between Java and whole ND4J arrays. ND4J's own conversions go element by element. */
public final class HostMemory {
  private HostMemory() {}

  /** The array's current contents, valid until the next operation on it. */
  public static FloatBuffer read(INDArray array) {
    Nd4j.getAffinityManager().ensureLocation(array, Location.HOST);
    return new FloatPointer(array.data().addressPointer()).capacity(array.length()).asBuffer();
  }

  public static void write(INDArray array, Consumer<FloatBuffer> writer) {
    writer.accept(read(array));
    Nd4j.getAffinityManager().tagLocation(array, Location.HOST);
  }
}
