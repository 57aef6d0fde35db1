package slotwise.experiment.gym;

import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import slotwise.env.Environment;
import slotwise.env.InputException;
import slotwise.env.Workloads;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;

/**
 * Environments that play training episodes side by side, for a learner from outside Slotwise. Write
 * the {@link #actions}, call {@link #step}, and read the other buffers, which are direct and have
 * one entry for each environment. It serves one thread.
 *
 * <p>A step is a decision with more than one allowed action. Whatever is forced after it is played
 * too, and counts in its reward.
 */
public final class VectorEnv<S, W> {
  private final Workloads<W> workloads;
  private final Observer<S> observer;
  private final long stepLimit;
  private final List<Player> players = new ArrayList<>();
  private final Decisions decisions;
  private final LongBuffer actions;
  private final DoubleBuffer rewards;
  private final ByteBuffer terminated;
  private final ByteBuffer truncated;
  private final LongBuffer jobs;
  private final LongBuffer times;

  /** An episode is truncated after {@code stepLimit} steps. */
  public VectorEnv(
      Supplier<? extends Environment<S, W>> environments,
      Layout<S> layout,
      Workloads<W> workloads,
      int count,
      long stepLimit) {
    if (stepLimit < 1) {
      throw new InputException(
          "The most steps of an episode are " + stepLimit + ", but must be at least 1.");
    }
    this.workloads = workloads;
    this.stepLimit = stepLimit;
    observer = layout.newObserver();
    Environment<S, W> sample = environments.get();
    sample.reset(workloads.training(0, 0, 0));
    decisions = new Decisions(layout, sample.state(), count);
    actions = Decisions.direct(count * Long.BYTES).asLongBuffer();
    rewards = Decisions.direct(count * Double.BYTES).asDoubleBuffer();
    terminated = Decisions.direct(count);
    truncated = Decisions.direct(count);
    jobs = Decisions.direct(count * Long.BYTES).asLongBuffer();
    times = Decisions.direct(count * Long.BYTES).asLongBuffer();
    for (int index = 0; index < count; index++) {
      players.add(new Player(index, environments.get()));
    }
  }

  /** The observations and the masks. */
  public Decisions decisions() {
    return decisions;
  }

  public LongBuffer actions() {
    return actions;
  }

  /** An episode's rewards add up to minus the total cost of its jobs. */
  public DoubleBuffer rewards() {
    return rewards;
  }

  /** 1 where the step finished the episode's last job. The observation is then all zeros. */
  public ByteBuffer terminated() {
    return terminated;
  }

  /** 1 where the step reached the limit. */
  public ByteBuffer truncated() {
    return truncated;
  }

  /** How many jobs or requests the episode has in all. */
  public LongBuffer jobs() {
    return jobs;
  }

  /** The simulator's clock. */
  public LongBuffer times() {
    return times;
  }

  /** Begins an episode in each environment. The first gets this seed, and each next one adds 1. */
  public void reset(long seed) {
    players.forEach(player -> reset(player.index, seed + player.index));
  }

  /** Begins an episode in one environment. The seed fixes it and all that follow there. */
  public void reset(int environment, long seed) {
    Player player = players.get(environment);
    player.seed = seed;
    player.episodes = 0;
    player.begin();
  }

  /** Begins the environment's next episode. */
  public void nextEpisode(int environment) {
    players.get(environment).begin();
  }

  /**
   * Takes each environment's action. Where the episode had ended, it begins the next one instead,
   * with a reward of 0. If any action is out of range, nothing happens.
   */
  public void step() {
    for (Player player : players) {
      if (!player.hasEnded && !decisions.isAction(actions.get(player.index))) {
        throw decisions.notAnAction("The action is", actions.get(player.index));
      }
    }
    for (Player player : players) {
      if (player.hasEnded) {
        player.begin();
      } else {
        player.step((int) actions.get(player.index));
      }
    }
  }

  private final class Player {
    /** Some workloads take their logs or loads in turn, and a seed picks where the turns begin. */
    private static final int TURNS = 1 << 16;

    final int index;
    final Environment<S, W> environment;
    long seed;
    int episodes;
    long steps;
    boolean hasEnded = true;
    double unpaid; // The reward of what is forced before the first decision.

    Player(int index, Environment<S, W> environment) {
      this.index = index;
      this.environment = environment;
      seed = index;
    }

    void begin() {
      W workload = workloads.training(seed, episodes++, Math.floorMod(seed, TURNS));
      environment.reset(workload);
      jobs.put(index, workloads.jobsIn(workload));
      steps = 0;
      unpaid = playWhatIsForced();
      report(0, false, false);
    }

    /** An episode without any decision still has one step, since a reset cannot end it. */
    void step(int action) {
      double reward = unpaid;
      unpaid = 0;
      if (!environment.done()) {
        reward += environment.step(decisions.inSimulator(index, action));
        reward += playWhatIsForced();
      }
      report(reward, environment.done(), ++steps >= stepLimit);
    }

    private double playWhatIsForced() {
      double reward = 0;
      while (!environment.done()) {
        environment.skipIdleTicks();
        int forced = decisions.showUnlessForced(index, observer, environment.state());
        if (forced == Observations.MASKED) {
          return reward;
        }
        reward += environment.step(forced);
      }
      decisions.showEnd(index);
      return reward;
    }

    private void report(double reward, boolean isDone, boolean isAtLimit) {
      rewards.put(index, reward);
      terminated.put(index, (byte) (isDone ? 1 : 0));
      truncated.put(index, (byte) (isAtLimit ? 1 : 0));
      times.put(index, environment.now());
      hasEnded = isDone || isAtLimit;
    }
  }
}
