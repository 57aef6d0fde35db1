package slotwise.train.bench;

import java.util.Arrays;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.RmsProp;
import org.nd4j.linalg.lossfunctions.LossFunctions.LossFunction;
import slotwise.agent.network.Architecture;
import slotwise.env.observe.ImageGrid;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observations;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.learner.Dl4jNetworks;
import slotwise.train.rollout.TrainingTask;

/**
 * The same network the plain way: DL4J's own layers on dense inputs. It is the yardstick for the
 * speed of the engines, and the reference for their results.
 */
public final class DenseDl4j {
  private static final int BATCH_ROWS = 2_000;

  private DenseDl4j() {}

  /** One row of pixels or features for each row of the batch. */
  public static INDArray inputs(Observations batch, Layout<?> layout) {
    int width = layout.inputs();
    ImageGrid grid = layout.grid();
    float[] dense = Arrays.copyOf(batch.features(), Math.multiplyExact(batch.rows(), width));
    for (int row = 0; grid != null && row < batch.rows(); row++) {
      grid.draw(batch, row, dense, row * width);
    }
    return Nd4j.create(dense, new long[] {batch.rows(), width}, 'c');
  }

  /**
   * Rows per CPU second for {@code output} and {@code fit} on one thread. Simulating and drawing
   * are left out, which favours this yardstick.
   */
  public static <S, W> double rowsPerCpuSecond(
      TrainingTask<S, W> task, TrainingConfig config, double seconds) {
    var architecture = Architecture.of(task.layout(), config.hidden());
    float[] parameters = config.initialisation().draw(architecture, config.seed());
    var last =
        architecture.outputs() > 1
            ? new OutputLayer.Builder(LossFunction.MCXENT).activation(Activation.SOFTMAX)
            : new OutputLayer.Builder(LossFunction.MSE).activation(Activation.IDENTITY);
    MultiLayerNetwork network =
        Dl4jNetworks.build(architecture, new RmsProp(1e-3), parameters, last);
    INDArray inputs = inputs(SampleBatch.of(task, BATCH_ROWS), task.layout());
    INDArray labels = Nd4j.zeros(DataType.FLOAT, inputs.rows(), architecture.outputs());
    labels.getColumn(0).assign(1);
    return Rate.measure(
            seconds,
            () -> {
              network.output(inputs).close();
              network.fit(inputs, labels);
              return inputs.rows();
            })
        .perCpuSecond();
  }
}
