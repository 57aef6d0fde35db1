package slotwise.experiment.config;

import java.util.List;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Selection;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.Reservations;
import slotwise.env.cluster.ScorerLayout;
import slotwise.env.observe.Layout;
import slotwise.train.algorithm.AlgorithmName;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.algorithm.TrainingConfig.Ramp;
import slotwise.train.learner.Initialisation;
import slotwise.train.learner.Optimiser;

/** Reads the network and train sections. */
public final class RecipeConfig {
  private static final int MAX_ITERATIONS = 10_000_000;
  private static final long MAX_PIXELS = 1_000_000;

  private RecipeConfig() {}

  public static TrainingConfig recipe(Config settings) {
    String selection = settings.get("network.selection").oneOf(List.of("auto", "sample", "argmax"));
    Setting stopAfter = settings.get("train.stopAfter");
    return new TrainingConfig(
        settings.get("train.seed").anyWhole(),
        settings.get("network.hidden").wholes(1, 8_192, 16),
        settings.get("network.initialisation").choice(Initialisation.class),
        settings.get("train.perturbation").number(0, 1_000) > 0
            ? AlgorithmName.EVOLUTION
            : AlgorithmName.REINFORCE,
        settings.get("train.iterations").whole(0, MAX_ITERATIONS),
        settings.get("train.imitationIterations").whole(0, MAX_ITERATIONS),
        settings.get("train.fixedJobsets").whole(0, 100_000),
        settings.get("train.batchJobs").whole(1, 1_000_000),
        settings.get("train.rollouts").whole(2, 1_000),
        settings.get("train.baseline").choice(TrainingConfig.Baseline.class),
        settings.get("train.discount").number(0, 1),
        settings.get("train.optimiser").choice(Optimiser.class),
        ramp(settings.get("train.learningRate")),
        ramp(settings.get("train.entropyBonus")),
        settings.get("train.perturbation").number(0, 1_000),
        settings.get("train.validateEvery").whole(1, MAX_ITERATIONS),
        stopAfter.is("none") ? Integer.MAX_VALUE : stopAfter.whole(1, MAX_ITERATIONS),
        selection.equals("auto")
            ? List.of(Selection.values())
            : List.of(settings.get("network.selection").choice(Selection.class)));
  }

  public static ClusterLayout layout(Config settings, ClusterSpec cluster, List<Integer> hidden) {
    Setting type = settings.get("network.type");
    ClusterLayout layout =
        ScorerLayout.of(cluster, settings.get("network.reservations").choice(Reservations.class));
    ImageLayout image = ImageLayout.of(cluster, settings.get("network.masked").flag());
    if (type.oneOf(List.of("scorer", "image")).equals("image")) {
      if (image.pixels() > MAX_PIXELS) {
        throw type.error(
            "this cluster's image has "
                + image.pixels()
                + " pixels, and the limit is "
                + MAX_PIXELS
                + ". Use scorer.");
      }
      layout = image;
    }
    return checkedSize(settings, layout, hidden);
  }

  public static <L extends Layout<?>> L checkedSize(
      Config settings, L layout, List<Integer> hidden) {
    if (Architecture.of(layout, hidden).isTooLarge()) {
      throw settings
          .get("network.hidden")
          .error(
              "that makes more than "
                  + Architecture.MAX_PARAMETERS
                  + " parameters, which is the limit. Use smaller layers.");
    }
    return layout;
  }

  /** One value, or the values at the start and at the end. */
  private static Ramp ramp(Setting setting) {
    List<Double> ends = setting.numbers(0, 1e30, 2);
    return new Ramp(ends.get(0), ends.get(ends.size() - 1));
  }
}
