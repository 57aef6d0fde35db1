package slotwise.experiment;

import slotwise.experiment.config.Config;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.config.Usage;
import slotwise.experiment.gym.VectorEnv;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.kind.Experiment;

/**
 * Makes environments for a learner of your own. They show what a new network of the config would
 * see, and play only its training jobs. {@link Evaluation#agent} tests what was learned.
 *
 * <pre>{@code
 * var envs = Gym.make(Configs.load("deeprm"), 256);
 * envs.reset(1);
 * envs.actions().put(0, 3);
 * envs.step();
 * double reward = envs.rewards().get(0);
 * }</pre>
 */
public final class Gym {
  private Gym() {}

  /** So many environments, whose episodes go on until all their jobs have finished. */
  public static VectorEnv<?, ?> make(Config config, int count) {
    return make(config, count, Long.MAX_VALUE);
  }

  /** The same with episodes that are truncated after so many steps. */
  public static VectorEnv<?, ?> make(Config config, int count, long stepLimit) {
    TrainingRun.requireUnseenTest(config);
    EnvironmentKind<?, ?, ?> kind = Kinds.of(config);
    Config asTrained = kind.withRecipe(config);
    Experiment<?, ?, ?, ?> experiment = kind.experiment(asTrained);
    UnusedKeys.refuse(asTrained, Usage.training(experiment.baselines()), kind.unusedKeys());
    return make(experiment, count, stepLimit);
  }

  private static <S, W> VectorEnv<S, W> make(
      Experiment<S, W, ?, ?> experiment, int count, long stepLimit) {
    return new VectorEnv<>(
        experiment.environments(),
        experiment.fullLayout(),
        experiment.workloads(),
        count,
        stepLimit);
  }
}
