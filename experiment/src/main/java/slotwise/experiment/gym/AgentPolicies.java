package slotwise.experiment.gym;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import slotwise.agent.Policy;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.eval.Contender;

/** Shows an agent in an evaluation what a {@link VectorEnv} showed it in training. */
public final class AgentPolicies<S> implements Contender.InTurn<S> {
  private final String name;
  private final Agent agent;
  private final Layout<S> layout;
  private @Nullable Decisions decision;

  public AgentPolicies(String name, Agent agent, Layout<S> layout) {
    this.name = name;
    this.agent = agent;
    this.layout = layout;
  }

  @Override
  public Policy<S> get() {
    Observer<S> observer = layout.newObserver();
    return new Policy<>() {
      @Override
      public void beginEpisode() {
        agent.beginEpisode();
      }

      @Override
      public int choose(S state, RandomGenerator random) {
        return decide(observer, state);
      }
    };
  }

  private int decide(Observer<S> observer, S state) {
    if (decision == null) {
      decision = new Decisions(layout, state, 1);
    }
    int forced = decision.showUnlessForced(0, observer, state);
    if (forced != Observations.MASKED) {
      return forced;
    }
    long action = agent.act(decision);
    if (!decision.isAction(action)) {
      throw decision.notAnAction(name + " returned", action);
    }
    return decision.inSimulator(0, (int) action);
  }
}
