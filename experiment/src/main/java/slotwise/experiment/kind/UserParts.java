package slotwise.experiment.kind;

import java.util.Optional;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.observe.UserFeatures;
import slotwise.eval.Contender;
import slotwise.experiment.code.CheckedFeatures;
import slotwise.experiment.code.GivenCode;
import slotwise.experiment.code.UserCode;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;

/**
 * The features and rules of a user's that a config names. Each is compiled when it is first used.
 */
public record UserParts<S>(Config config, UserRules<S> rules) {
  public Optional<UserFeatures<S>> features() {
    String needed =
        rules.state() == ClusterState.class
            ? "JobFeatures"
            : "Features<" + rules.state().getSimpleName() + ">";
    return featureCode().map(code -> CheckedFeatures.of(code, rules.state(), needed));
  }

  /** One of the config's baselines. */
  public Contender<S> rule(String name) {
    return rules.compile(name, config.code(name));
  }

  /**
   * The policy with the features that it needs. They come from the config, and never from a name in
   * the policy's file, so that reading a policy runs no code.
   */
  public SavedPolicy supplyFeatures(String name, SavedPolicy policy) {
    if (policy.userFeatures().map(UserFeatures::hasCode).orElse(true)) {
      return policy;
    }
    checkFeatures(name, policy);
    return policy.withInputs(features().stream().toList());
  }

  /** Refuses a policy that needs other features than the config names. */
  public void checkFeatures(String name, SavedPolicy policy) {
    policy.userFeatures().ifPresent(needed -> check(name, needed));
  }

  private void check(String name, UserFeatures<?> needed) {
    if (needed.name().endsWith(GivenCode.SUFFIX) && featureCode().isEmpty()) {
      throw new InputException(
          "%s needs the features %s, which a Java program gave it. Only such a program can run it."
              .formatted(name, needed.name()));
    }
    UserCode offered =
        featureCode()
            .orElseThrow(
                () ->
                    new InputException(
                        "%s needs the features of %s, and a policy never runs code by itself. If you trust that file, name it with --set %s=PATH. The policy's run folder holds a copy."
                            .formatted(name, needed.name(), TrainingKeys.FEATURES)));
    if (!offered.sha256().equals(needed.sha256())) {
      throw config.error(
          TrainingKeys.FEATURES,
          "%s was trained with another text of %s, whose SHA-256 is %s. The policy's run folder holds a copy of that."
              .formatted(name, needed.name(), needed.sha256()));
    }
  }

  private Optional<UserCode> featureCode() {
    return config.get(TrainingKeys.FEATURES).map(config::code);
  }
}
