package slotwise.train.log;

import java.nio.FloatBuffer;
import java.util.List;
import org.deeplearning4j.nn.conf.layers.OutputLayer;
import org.deeplearning4j.nn.multilayer.MultiLayerNetwork;
import org.nd4j.linalg.activations.Activation;
import org.nd4j.linalg.api.buffer.DataType;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.lossfunctions.LossFunctions;
import slotwise.agent.Policy;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.agent.hpc.forecast.RunExamples;
import slotwise.agent.hpc.forecast.RunForecast;
import slotwise.agent.network.Architecture;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.Seeds;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.hpc.LogEnvironment;
import slotwise.env.hpc.LogWorkloads;
import slotwise.eval.Episodes;
import slotwise.train.learner.Dl4jNetworks;
import slotwise.train.learner.HostMemory;
import slotwise.train.learner.Initialisation;

/** Trains a run-time predictor with DL4J, by the likelihood of the run times of finished jobs. */
public final class PredictorTraining {
  private static final List<Integer> HIDDEN = List.of(32);

  /** At most so many examples are drawn, from windows of each log in turn. */
  private static final int EXAMPLES = 600_000;

  /** An example is used about so many times. */
  private static final int EPOCHS = 5;

  private static final int BATCH = 1_024;
  private static final double LEARNING_RATE = 0.01;

  private final RunExamples examples;
  private final int inputs;

  private PredictorTraining(RunExamples examples, int inputs) {
    this.examples = examples;
    this.inputs = inputs;
  }

  /** Learns from the training parts of the logs. The same arguments give the same weights. */
  public static Predictor train(LogWorkloads logs, long seed) {
    var examples = new RunExamples();
    var environment = new LogEnvironment(logs, Objective.BOUNDED_SLOWDOWN);
    Policy<ClusterState> easy = LogRules.easy();
    long wanted = Math.min(EXAMPLES, 2 * logs.trainingJobs());
    for (int index = 0; examples.size() < wanted; index++) {
      Episodes.play(environment, logs.training(seed, 0, index), easy, Episodes.testRandom(0));
      examples.addAll(environment.state());
    }
    return train(examples, 1 + EPOCHS * examples.size() / BATCH, seed);
  }

  /** Takes so many steps of Adam, at a rate that falls to 0. */
  private static Predictor train(RunExamples examples, int steps, long seed) {
    Architecture architecture = Predictor.architectureOf(HIDDEN);
    // A job's likelihood is that of one toss for each bin that it reached: ended there, or not.
    MultiLayerNetwork network =
        Dl4jNetworks.build(
            architecture,
            new Adam(),
            Initialisation.HE.draw(architecture, seed),
            new OutputLayer.Builder(LossFunctions.LossFunction.XENT)
                .activation(Activation.SIGMOID));
    var training = new PredictorTraining(examples, architecture.inputs());
    try (INDArray features = Nd4j.create(DataType.FLOAT, BATCH, architecture.inputs());
        INDArray ended = Nd4j.create(DataType.FLOAT, BATCH, architecture.outputs());
        INDArray reached = Nd4j.create(DataType.FLOAT, BATCH, architecture.outputs())) {
      for (int step = 0; step < steps; step++) {
        int[] batch =
            Seeds.stream(seed, Seeds.Purpose.WEIGHTS, 1, step)
                .ints(BATCH, 0, examples.size())
                .toArray();
        HostMemory.write(features, memory -> training.putInputs(batch, memory));
        HostMemory.write(ended, memory -> putBins(batch, memory, examples::endedBy));
        HostMemory.write(
            reached,
            memory ->
                putBins(batch, memory, (example, bin) -> bin < examples.binsReached(example)));
        network.setLearningRate(LEARNING_RATE * (steps - step) / steps);
        network.fit(features, ended, null, reached);
      }
    }
    float[] parameters = new float[architecture.parameters()];
    HostMemory.read(network.params()).get(parameters);
    return Predictor.of(HIDDEN, parameters);
  }

  private interface BinTest {
    boolean holds(int example, int bin);
  }

  private void putInputs(int[] batch, FloatBuffer memory) {
    for (int example : batch) {
      memory.put(examples.inputs().features(), example * inputs, inputs);
    }
  }

  private static void putBins(int[] batch, FloatBuffer memory, BinTest test) {
    for (int example : batch) {
      for (int bin = 0; bin < RunForecast.OUTPUTS; bin++) {
        memory.put(test.holds(example, bin) ? 1 : 0);
      }
    }
  }
}
