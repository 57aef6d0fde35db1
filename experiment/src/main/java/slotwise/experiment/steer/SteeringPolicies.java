package slotwise.experiment.steer;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import slotwise.agent.Policy;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.agent.slurm.QueueOrder;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.LogScale;
import slotwise.env.observe.UserFeatures;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.experiment.Kinds;
import slotwise.experiment.Policies;
import slotwise.experiment.code.JavaSource;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.log.LogExperiment;
import slotwise.experiment.log.LogKeys;

/** Finds the policy that a user names for a live cluster. */
public final class SteeringPolicies {
  private SteeringPolicies() {}

  /**
   * A rule, a pretrained policy, a policy file or a rule's Java file.
   *
   * @param config one for job logs, which gives the guard and any features
   * @param logStart what stands for the start of a log, from which the f1 rules count time
   */
  public static Policy<ClusterState> named(String name, Config config, Instant logStart) {
    if (name.equals(LogRules.SLURM)) {
      throw new InputException(
          "The slurm rule is what the cluster does already. Name another rule or a policy.");
    }
    boolean isRule = Kinds.LOG.isRule(name);
    Optional<SavedPolicy> saved =
        isRule || name.endsWith(JavaSource.SUFFIX)
            ? Optional.empty()
            : Optional.of(Policies.read(name));
    checkFeatures(name, saved.flatMap(SavedPolicy::userFeatures), config);
    LogExperiment experiment = Kinds.LOG.experiment(config);
    if (isRule && !name.equals(LogRules.FORECAST)) {
      var scale = new LogScale(1, logStart.getEpochSecond());
      return LogRules.named(
              name, experiment.log().cluster(), scale, config.get(LogKeys.GUARD_HOURS))
          .policies()
          .get();
    }
    Contender<ClusterState> contender;
    if (name.equals(LogRules.FORECAST)) {
      try (var workers = new Workers(1)) {
        contender = experiment.tunedRules(List.of(name), workers).get(0);
      }
    } else if (saved.isPresent()) {
      contender = experiment.learned(name, saved.get());
    } else {
      contender = Kinds.LOG.userRules().compile(name);
    }
    QueueOrder.requireUsable(name, contender.policies().get(), experiment.log().cluster());
    return contender.policies().get();
  }

  private static void checkFeatures(String name, Optional<UserFeatures<?>> needed, Config config) {
    boolean areGiven = config.get(TrainingKeys.FEATURES).isPresent();
    if (areGiven && needed.isEmpty()) {
      throw new InputException(name + " takes no features of your own. Leave out --features.");
    }
    if (!areGiven && needed.isPresent()) {
      throw new InputException(
          "%s needs the features of %s. If you trust that file, name it with --features. The policy's run folder holds a copy."
              .formatted(name, needed.get().name()));
    }
  }
}
