package slotwise.experiment.config;

import static slotwise.experiment.config.ValueType.choice;
import static slotwise.experiment.config.ValueType.number;
import static slotwise.experiment.config.ValueType.numbers;
import static slotwise.experiment.config.ValueType.oneOf;
import static slotwise.experiment.config.ValueType.whole;
import static slotwise.experiment.config.ValueType.wholes;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Selection;
import slotwise.env.observe.Layout;
import slotwise.train.algorithm.AlgorithmName;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.algorithm.TrainingConfig.Baseline;
import slotwise.train.algorithm.TrainingConfig.Ramp;
import slotwise.train.learner.Initialisation;
import slotwise.train.learner.Optimiser;

/** The keys of the network and of training, which every kind of environment has. */
public final class TrainingKeys {
  /** Why a kind's train.imitate has no effect. */
  public static final String NO_IMITATION =
      "train.imitationIterations is 0 and train.algorithm is not imitation";

  static final KeyTable KEYS = new KeyTable();

  private static final int MAX_ITERATIONS = 10_000_000;
  private static final ValueType<List<Double>> RAMP =
      numbers(0, 1e30, 2).describedAs("one or two numbers from 0 to 1e30");

  public static final Key<List<Integer>> HIDDEN =
      KEYS.declare("network.hidden", "[32, 32]", wholes(1, 8_192, 16))
          .help("The units in each hidden ReLU layer. A network may have 50 million parameters.");
  public static final Key<Initialisation> INITIALISATION =
      KEYS.declare("network.initialisation", "he", choice(Initialisation.class))
          .help(
              "How the first weights are drawn: he scales them to each layer's inputs, and paper gives them a deviation of 0.01.");
  public static final Key<String> SELECTION =
      KEYS.declare("network.selection", "auto", oneOf("auto", "sample", "argmax"))
          .help(
              "Whether the trained policy samples its actions or takes the likeliest (argmax). auto keeps whichever validates better.");
  public static final Key<Optional<String>> FEATURES =
      KEYS.declare("network.features", "none", ValueType.CODE.or("none"))
          .help(
              "Your own class that gives the network further inputs. A policy that was trained with it needs it again to run.");

  public static final Key<Long> SEED =
      KEYS.declare("train.seed", "1", ValueType.SEED)
          .help("Fixes the first weights, the training jobs and the actions. --seed sets it.");
  public static final Key<Integer> ITERATIONS =
      KEYS.declare("train.iterations", "2400", whole(0, MAX_ITERATIONS))
          .help("How many times train.algorithm updates the weights.");
  public static final Key<Integer> BATCH_JOBS =
      KEYS.declare("train.batchJobs", "1100", whole(1, 1_000_000))
          .help("Each update draws fresh workloads until they hold this many jobs or requests.");
  public static final Key<Integer> FIXED_JOBSETS =
      KEYS.declare("train.fixedJobsets", "0", whole(0, 100_000))
          .help("If above 0, every update reuses this many workloads and draws no fresh ones.");
  public static final Key<Integer> ROLLOUTS =
      KEYS.declare("train.rollouts", "6", whole(2, 1_000))
          .help("How many episodes REINFORCE plays on each workload, to compare with each other.");
  public static final Key<Baseline> BASELINE =
      KEYS.declare("train.baseline", "time", choice(Baseline.class))
          .help("Whether REINFORCE compares episodes at the same time or the same action number.");
  public static final Key<Double> DISCOUNT =
      KEYS.declare("train.discount", "1", number(0, 1))
          .help(
              "REINFORCE multiplies a reward by this for each tick (or action) that it lies ahead. With 1, all rewards count alike.");
  public static final Key<Optimiser> OPTIMISER =
      KEYS.declare("train.optimiser", "adam", choice(Optimiser.class))
          .help("The method that turns a gradient into a change of the weights.");
  public static final Key<List<Double>> LEARNING_RATE =
      KEYS.declare("train.learningRate", "[0.005, 0]", RAMP)
          .help(
              "The optimiser's step size: one value, or a first and a last with a straight line between.");
  public static final Key<List<Double>> ENTROPY_BONUS =
      KEYS.declare("train.entropyBonus", "[0.5, 0]", RAMP)
          .help(
              "How much REINFORCE rewards trying varied actions: one value, or a first and a last with a straight line between.");
  public static final Key<Integer> IMITATION_ITERATIONS =
      KEYS.declare("train.imitationIterations", "0", whole(0, MAX_ITERATIONS))
          .help("How many updates copy the rule in train.imitate before train.algorithm starts.");
  public static final Key<Double> PERTURBATION =
      KEYS.declare("train.perturbation", "0.05", number(0, 1_000))
          .help(
              "How far evolution strategies move the weights to try a direction. A file or option that sets it and not train.algorithm chooses evolution, or with 0 chooses reinforce.");
  public static final Key<Integer> VALIDATE_EVERY =
      KEYS.declare("train.validateEvery", "100", whole(1, MAX_ITERATIONS))
          .help("The updates between validations. Each validation also writes a checkpoint.");
  public static final Key<Optional<Integer>> STOP_AFTER =
      KEYS.declare("train.stopAfter", "none", whole(1, MAX_ITERATIONS).or("none"))
          .help("Ends the run this many updates after its best validation.");
  public static final Key<AlgorithmName> ALGORITHM =
      KEYS.declare("train.algorithm", "reinforce", choice(AlgorithmName.class))
          .help(
              "How the policy learns: by the policy gradient (reinforce), by copying a rule (imitation), or by evolution strategies (evolution).");

  private TrainingKeys() {}

  public static TrainingConfig read(Config config) {
    if (config.get(ALGORITHM) == AlgorithmName.EVOLUTION && config.get(PERTURBATION) == 0) {
      throw config.error(
          PERTURBATION,
          "evolution strategies need a step above 0. Raise it, or choose another train.algorithm.");
    }
    String selection = config.get(SELECTION).toUpperCase(Locale.ROOT);
    return new TrainingConfig(
        config.get(SEED),
        config.get(HIDDEN),
        config.get(INITIALISATION),
        config.get(ALGORITHM),
        config.get(ITERATIONS),
        config.get(IMITATION_ITERATIONS),
        config.get(FIXED_JOBSETS),
        config.get(BATCH_JOBS),
        config.get(ROLLOUTS),
        config.get(BASELINE),
        config.get(DISCOUNT),
        config.get(OPTIMISER),
        ramp(config.get(LEARNING_RATE)),
        ramp(config.get(ENTROPY_BONUS)),
        config.get(PERTURBATION),
        config.get(VALIDATE_EVERY),
        config.get(STOP_AFTER).orElse(Integer.MAX_VALUE),
        selection.equals("AUTO")
            ? List.of(Selection.values())
            : List.of(Selection.valueOf(selection)));
  }

  static void findUnused(Config config, Usage usage, UnusedKeys unused) {
    if (!usage.trains()) {
      unused.addSection("this command trains nothing", "train");
      unused.addSection(
          "this command trains nothing, and a saved policy keeps its own network",
          "network",
          FEATURES);
      if (!usage.runsFeatures()) {
        unused.add("no policy here was trained with features of your own", FEATURES);
      }
    }
    TrainingConfig training = read(config);
    String algorithm = "train.algorithm is " + Key.nameOf(training.algorithm());
    if (training.algorithm() != AlgorithmName.REINFORCE) {
      unused.add(algorithm, BASELINE, DISCOUNT, ENTROPY_BONUS);
    }
    if (training.algorithm() != AlgorithmName.EVOLUTION) {
      unused.add(algorithm, PERTURBATION);
    } else if (!training.imitates()) {
      unused.add(algorithm, ROLLOUTS);
    }
    if (training.fixedJobsets() > 0) {
      unused.add("train.fixedJobsets is above 0", BATCH_JOBS);
    }
  }

  /** Gives the layout back, unless the network on it would be too large. */
  public static <L extends Layout<?>> L checkedSize(Config config, L layout, List<Integer> hidden) {
    if (Architecture.of(layout, hidden).isTooLarge()) {
      throw config.error(
          HIDDEN,
          "that makes more than %d parameters, which is the limit. Use smaller layers."
              .formatted(Architecture.MAX_PARAMETERS));
    }
    return layout;
  }

  /**
   * Configs and run folders that name no algorithm choose it by the perturbation. A 0 there only
   * says "reinforce", so the default step stays ready for a later switch to evolution.
   */
  static void implyAlgorithm(Map<String, Setting> layer, ConfigSchema schema) {
    Setting step = layer.get(PERTURBATION.name());
    if (step == null || layer.containsKey(ALGORITHM.name())) {
      return;
    }
    boolean evolves = PERTURBATION.type().read(step) > 0;
    AlgorithmName implied = evolves ? AlgorithmName.EVOLUTION : AlgorithmName.REINFORCE;
    layer.put(ALGORITHM.name(), ALGORITHM.type().write(ALGORITHM.name(), implied, step.place()));
    if (!evolves) {
      layer.put(step.key(), schema.defaultOf(schema.find(step.key()).orElseThrow()));
    }
  }

  private static Ramp ramp(List<Double> ends) {
    return new Ramp(ends.get(0), ends.get(ends.size() - 1));
  }
}
