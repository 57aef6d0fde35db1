package slotwise.experiment.kind;

import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.rules.IndexRule;
import slotwise.env.Environment;
import slotwise.eval.Contender;
import slotwise.experiment.code.GivenCode;
import slotwise.experiment.code.JavaSource;
import slotwise.experiment.code.UserCode;

/**
 * Takes rules that users wrote for one kind of state, and checks each action that they return.
 *
 * @param candidates how many candidates a state numbers
 * @param howToName the call that names a candidate, for a message
 */
public record UserRules<S>(Class<S> state, ToIntFunction<S> candidates, String howToName) {
  private static final String CHOOSE = "choose";

  /** A rule that a Java program supplies. */
  public Contender<S> contender(String name, Supplier<? extends Policy<S>> rule) {
    var code = new GivenCode(name, rule);
    return new Contender<>(name, false, "", () -> new CheckedRule(code, rule));
  }

  /** Compiles a Java file, whose public class must be a policy for this state in no package. */
  public Contender<S> compile(String file) {
    return compile(file, JavaSource.read(Path.of(file)));
  }

  @SuppressWarnings("unchecked") // Its choose method is found to take this state.
  public Contender<S> compile(String name, UserCode code) {
    Supplier<?> rule =
        code.instances(
            Policy.class,
            "Policy<" + state.getSimpleName() + ">",
            type -> UserCode.takes(type, CHOOSE, state));
    return new Contender<>(
        name, false, "", () -> new CheckedRule(code, (Supplier<Policy<S>>) rule));
  }

  /** Each episode gets a new instance, so that none depends on those that its thread played. */
  private final class CheckedRule implements Policy<S> {
    private final UserCode code;
    private final Supplier<? extends Policy<S>> instances;
    private Policy<S> rule;
    private boolean isUsed;

    CheckedRule(UserCode code, Supplier<? extends Policy<S>> instances) {
      this.code = code;
      this.instances = instances;
      rule = instances.get();
    }

    @Override
    public void beginEpisode() {
      if (isUsed) {
        rule = instances.get();
      }
      isUsed = true;
      try {
        rule.beginEpisode();
      } catch (Throwable e) {
        throw code.failure("beginEpisode", e);
      }
    }

    @Override
    public int choose(S seen, RandomGenerator random) {
      int action;
      try {
        action = rule.choose(seen, random);
      } catch (IndexRule.BadPriorityException e) {
        throw code.wrongAnswer("priority", String.valueOf(e.getMessage()));
      } catch (Throwable e) {
        throw code.failure(CHOOSE, e);
      }
      if (action < Environment.MOVE_ON || action >= candidates.applyAsInt(seen)) {
        throw code.wrongAnswer(
            CHOOSE, "returned " + action + ". Return " + howToName + " or Environment.MOVE_ON.");
      }
      return action;
    }
  }
}
