package slotwise.experiment.steer;

import java.time.Instant;
import java.util.List;
import slotwise.agent.Policy;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.agent.slurm.QueueOrder;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.LogScale;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.experiment.Kinds;
import slotwise.experiment.Policies;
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
    if (config.get(TrainingKeys.FEATURES).isPresent()
        && (Kinds.LOG.isRule(name)
            || name.endsWith(".java")
            || Policies.read(name).userFeatures().isEmpty())) {
      throw new InputException(name + " takes no features of your own. Leave out --features.");
    }
    LogExperiment experiment = Kinds.LOG.experiment(config);
    if (Kinds.LOG.isRule(name) && !name.equals(LogRules.FORECAST)) {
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
    } else if (name.endsWith(".java")) {
      contender = Kinds.LOG.userRules().compile(name);
    } else {
      SavedPolicy policy = Policies.read(name);
      if (policy.userFeatures().isPresent() && config.get(TrainingKeys.FEATURES).isEmpty()) {
        throw new InputException(
            "%s needs the features of %s. If you trust that file, name it with --features. The policy's run folder holds a copy."
                .formatted(name, policy.userFeatures().get().name()));
      }
      contender = experiment.learned(name, policy);
    }
    QueueOrder.requireUsable(name, contender.policies().get(), experiment.log().cluster());
    return contender.policies().get();
  }
}
