package slotwise.experiment.steer;

import java.util.List;
import slotwise.agent.Policy;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.experiment.Kinds;
import slotwise.experiment.Policies;
import slotwise.experiment.config.Config;
import slotwise.experiment.log.LogExperiment;

/** Finds the policy that a user names for a live cluster. */
public final class SteeringPolicies {
  private SteeringPolicies() {}

  /**
   * A rule, a pretrained policy, a policy file or a rule's Java file.
   *
   * @param config one for job logs, which gives the guard
   */
  public static Policy<ClusterState> named(String name, Config config) {
    if (name.equals(LogRules.SLURM)) {
      throw new InputException(
          "The slurm rule is what the cluster does already. Name another rule or a policy.");
    }
    LogExperiment experiment = Kinds.LOG.experiment(config);
    Contender<ClusterState> contender;
    if (Kinds.LOG.isRule(name)) {
      try (var workers = new Workers(1)) {
        contender = experiment.tunedRules(List.of(name), workers).get(0);
      }
    } else if (name.endsWith(".java")) {
      contender = Kinds.LOG.userRules().compile(name);
    } else {
      contender = experiment.learned(name, Policies.read(name));
    }
    return contender.policies().get();
  }
}
