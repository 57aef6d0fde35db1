package slotwise.train.bench;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import slotwise.agent.network.Architecture;
import slotwise.env.observe.Observations;
import slotwise.eval.Workers;
import slotwise.train.algorithm.AlgorithmName;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.engine.Device;
import slotwise.train.engine.Engine;
import slotwise.train.rollout.Collector;
import slotwise.train.rollout.TrainingTask;

/**
 * What a device computes for fixed weights and fixed episodes, to compare with another device's.
 * The episodes follow the teacher, so that rounding cannot send the two down different paths.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record DeviceOutputs(float[] scores, float[] gradient) {
  private static final int SCORED_ROWS = 4096;

  /** The task needs a teacher. */
  public static <S, W> DeviceOutputs of(
      TrainingTask<S, W> task, TrainingConfig config, Device.Factory devices, Workers workers) {
    var learner = config.newLearner(task.layout());
    float[] parameters = learner.parameters().clone();
    var random = new SplittableRandom(0);
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] += random.nextFloat(-0.01f, 0.01f); // Biases of zero would hide a mistake.
    }
    learner.restore(parameters, learner.updaterState());
    try (Device device = devices.open(learner, task.layout().grid())) {
      device.refresh();
      Observations batch = SampleBatch.of(task, SCORED_ROWS);
      Engine engine = device.newEngine();
      engine.forward(batch, 0);
      float[] gradient = new float[parameters.length];
      List<W> workloads =
          IntStream.range(0, 32)
              .mapToObj(i -> task.workloads().training(config.seed(), 0, i))
              .toList();
      AlgorithmName.IMITATION
          .create(config, new Collector<>(task, device, workers))
          .gradient(workloads, 0, parameters, gradient);
      return new DeviceOutputs(Arrays.copyOf(engine.scores(), batch.scores()), gradient);
    }
  }

  /** The norm of the difference over the norm of the reference. */
  public double scoreError(DeviceOutputs reference) {
    return relativeError(scores, reference.scores, 0, scores.length);
  }

  /** The same for the gradient, in the layer where it is worst. */
  public double gradientError(DeviceOutputs reference, Architecture architecture) {
    return IntStream.range(0, architecture.layers())
        .mapToDouble(
            layer ->
                relativeError(
                    gradient,
                    reference.gradient,
                    architecture.weightOffset(layer),
                    architecture.weightOffset(layer + 1)))
        .max()
        .orElseThrow();
  }

  public static double relativeError(float[] actual, float[] expected, int from, int to) {
    double error = 0;
    double size = 0;
    for (int i = from; i < to; i++) {
      error += Math.pow(actual[i] - expected[i], 2);
      size += Math.pow(expected[i], 2);
    }
    return Math.sqrt(error / size);
  }
}
