package slotwise.train.engine;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import slotwise.agent.network.Architecture;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Observations;
import slotwise.train.learner.Learner;

/**
 * Keeps a batch's inputs on ND4J's device in compact form. The backward pass draws them and runs
 * forward again, so that device memory holds the activations of one chunk only.
 */
final class Nd4jEngine implements Engine {
  private static final int CHUNK_FLOATS = 1 << 25;

  private record Chunk(int from, int to, List<INDArray> compact) {}

  private final Architecture architecture;
  private final DenseStack dense;
  private final Nd4jInputs inputs;
  private final List<Chunk> chunks = new ArrayList<>();
  private float[] scores = new float[0];

  Nd4jEngine(Learner learner, @Nullable ImageGrid grid) {
    architecture = learner.architecture();
    int widest = Math.max(architecture.inputs(), Collections.max(architecture.hidden()));
    dense =
        new DenseStack(
            learner,
            0,
            RowBuffer.padded(Math.min(1 << 16, Integer.highestOneBit(CHUNK_FLOATS / widest))));
    inputs =
        grid == null
            ? new Nd4jInputs.Features(architecture.inputs())
            : new Nd4jImages(grid, dense.maxRows());
  }

  @Override
  public void forward(Observations batch, int fromRow) {
    if (fromRow == 0) {
      release();
    }
    if (scores.length < batch.scores()) {
      scores = Arrays.copyOf(scores, Observations.grown(batch.scores()));
    }
    for (int from = fromRow; from < batch.rows(); from += dense.maxRows()) {
      int to = Math.min(batch.rows(), from + dense.maxRows());
      var chunk = new Chunk(from, to, inputs.upload(batch, from, to));
      chunks.add(chunk);
      forward(chunk).read(scores, from, to);
    }
  }

  private RowBuffer forward(Chunk chunk) {
    int rows = chunk.to() - chunk.from();
    inputs.expand(chunk.compact(), dense.input(0).matrix(rows));
    return dense.forward(rows);
  }

  @Override
  public float[] scores() {
    return scores;
  }

  @Override
  public void backward(Observations batch, float[] scoreGradients) {
    for (Chunk chunk : chunks) {
      forward(chunk).write(scoreGradients, chunk.from(), chunk.to());
      dense.backward(chunk.to() - chunk.from());
    }
    release();
  }

  @Override
  public void drainGradient(float[] gradient) {
    dense.drainGradient(gradient);
  }

  private void release() {
    Nd4j.getExecutioner().commit();
    chunks.forEach(chunk -> chunk.compact().forEach(INDArray::close));
    chunks.clear();
  }
}
