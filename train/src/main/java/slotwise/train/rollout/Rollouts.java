package slotwise.train.rollout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import slotwise.agent.Policy;
import slotwise.agent.network.Selection;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.engine.Engine;
import slotwise.train.learner.DivergedException;

/**
 * One thread's episodes. They advance in lockstep, so that one forward call serves them all, and
 * write into buffers that are reused from batch to batch.
 */
final class Rollouts<S, W> {
  private static final int ENTROPY_SAMPLING = 16;
  private static final double USUAL_TICK_COST = 10;

  private final TrainingTask<S, W> problem;
  private final TrainingConfig recipe;
  private final Engine engine;
  private final double rewardScale;
  private final Observer<S> observer;
  private final Observations observations = new Observations();
  private final Decisions decisions = new Decisions();
  private final Returns returns;
  private final PhaseClock clock = new PhaseClock();
  private final List<Environment<S, W>> environments = new ArrayList<>();
  private RandomGenerator[] randoms = new RandomGenerator[0];
  private int[] running = new int[0];
  private float[] probabilities = new float[0];
  private @Nullable Policy<S> teacher;
  private boolean learning;
  private double cost;

  Rollouts(TrainingTask<S, W> problem, TrainingConfig recipe, Engine engine) {
    this.problem = problem;
    this.recipe = recipe;
    this.engine = engine;
    // Keeps advantages near their usual size, which the entropy bonus is weighed against.
    rewardScale = 1 / (1 + problem.tickCost() / USUAL_TICK_COST);
    observer = problem.layout().newObserver();
    returns = new Returns(recipe.rollouts(), recipe.discount());
  }

  PhaseClock clock() {
    return clock;
  }

  /** Plays each workload once, and learns nothing. */
  EpisodeStats play(
      List<W> workloads, Selection selection, IntFunction<RandomGenerator> episodeRandom) {
    learning = false;
    teacher = null;
    return run(workloads, 1, selection, episodeRandom);
  }

  /** Plays each workload's rollouts, and adds their gradient to the engine's. */
  EpisodeStats learn(List<W> workloads, int iteration, IntFunction<RandomGenerator> episodeRandom) {
    boolean imitates = iteration < recipe.imitationIterations();
    learning = true;
    teacher = imitates ? problem.teacher().get() : null;
    returns.reset(workloads.size() * recipe.rollouts());
    EpisodeStats played = run(workloads, recipe.rollouts(), Selection.SAMPLE, episodeRandom);
    EpisodeStats tally = played.plus(sampleEntropy());
    if (imitates) {
      Arrays.fill(decisions.advantage, 1f);
    } else {
      returns.assignAdvantages(decisions);
    }
    float entropyBonus = imitates ? 0 : (float) recipe.at(recipe.entropyBonus(), iteration);
    PolicyLoss.toGradients(decisions, engine.scores(), probabilities, entropyBonus);
    clock.lap(Phase.LOSS);
    engine.backward(observations, probabilities);
    clock.lap(Phase.BACKWARD);
    return tally;
  }

  void drainGradient(float[] gradient) {
    engine.drainGradient(gradient);
    clock.lap(Phase.BACKWARD);
  }

  private EpisodeStats run(
      List<W> workloads,
      int copies,
      Selection selection,
      IntFunction<RandomGenerator> episodeRandom) {
    clock.start();
    int episodes = begin(workloads, copies, episodeRandom);
    for (int left = episodes; left > 0; ) {
      if (!learning) {
        forget();
      }
      int firstRow = observations.rows();
      int firstDecision = decisions.count;
      left = observeRunning(left);
      clock.lap(Phase.SIMULATE);
      if (left > 0) {
        engine.forward(observations, firstRow);
        clock.lap(Phase.FORWARD);
        pick(firstDecision, selection);
        clock.lap(Phase.LOSS);
        act(firstDecision);
      }
    }
    long steps = environments.subList(0, episodes).stream().mapToLong(Environment::steps).sum();
    long jobs = workloads.stream().mapToLong(problem.workloads()::jobsIn).sum() * copies;
    return new EpisodeStats(steps, learning ? observations.rows() : 0, jobs, cost, 0, 0);
  }

  private int begin(List<W> workloads, int copies, IntFunction<RandomGenerator> episodeRandom) {
    int episodes = workloads.size() * copies;
    while (environments.size() < episodes) {
      environments.add(problem.environments().get());
    }
    running = IntStream.range(0, episodes).toArray();
    randoms = IntStream.range(0, episodes).mapToObj(episodeRandom).toArray(RandomGenerator[]::new);
    for (int episode = 0; episode < episodes; episode++) {
      environments.get(episode).reset(workloads.get(episode / copies));
    }
    forget();
    cost = 0;
    return episodes;
  }

  private void forget() {
    observations.clear();
    decisions.count = 0;
  }

  /** Takes each running episode to its next real choice, and returns how many have one. */
  private int observeRunning(int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int episode = running[i];
      Environment<S, W> environment = environments.get(episode);
      while (!environment.done()) {
        if (observer.observe(environment.state(), observations)) {
          decisions.add(episode, position(environment), observations.scores());
          running[kept++] = episode;
          break;
        }
        environment.skipIdleTicks();
        step(episode, Environment.MOVE_ON);
      }
    }
    return kept;
  }

  private void pick(int firstDecision, Selection selection) {
    float[] scores = engine.scores();
    int[] actions = observations.actions();
    if (probabilities.length < actions.length) {
      probabilities = Arrays.copyOf(probabilities, actions.length);
    }
    for (int d = firstDecision; d < decisions.count; d++) {
      int episode = decisions.episode[d];
      int from = decisions.firstScore[d];
      int to = decisions.firstScore[d + 1];
      int picked = selection.pick(scores, actions, from, to, probabilities, randoms[episode]);
      if (!Float.isFinite(scores[picked]) || actions[picked] == Observations.MASKED) {
        throw new DivergedException();
      }
      if (teacher != null) {
        picked =
            indexOf(teacher.choose(environments.get(episode).state(), randoms[episode]), from, to);
      }
      decisions.picked[d] = picked;
    }
  }

  /** An action that was not offered counts as the last one that was: moving on, where legal. */
  private int indexOf(int action, int from, int to) {
    int[] actions = observations.actions();
    int found = from;
    for (int i = from; i < to && actions[found] != action; i++) {
      found = actions[i] == Observations.MASKED ? found : i;
    }
    return found;
  }

  private void act(int firstDecision) {
    for (int d = firstDecision; d < decisions.count; d++) {
      step(decisions.episode[d], observations.actions()[decisions.picked[d]]);
    }
  }

  private void step(int episode, int action) {
    Environment<S, W> environment = environments.get(episode);
    int position = position(environment);
    long before = environment.now();
    double reward = environment.step(action);
    cost -= reward;
    if (learning) {
      returns.add(
          episode,
          position,
          (reward - problem.tickCost() * (environment.now() - before)) * rewardScale);
    }
  }

  /** Only training episodes use it, and those are short enough for an int. */
  private int position(Environment<S, W> environment) {
    return (int)
        (recipe.baseline() == TrainingConfig.Baseline.TIME
            ? environment.now() / environment.ticksPerMoment()
            : environment.steps());
  }

  /** A logarithm for every decision would cost more than a figure for the log is worth. */
  private EpisodeStats sampleEntropy() {
    int sampled = 0;
    double surprise = 0;
    for (int d = 0; d < decisions.count; d += ENTROPY_SAMPLING) {
      surprise -= Math.log(probabilities[decisions.picked[d]]);
      sampled++;
    }
    return new EpisodeStats(0, 0, 0, 0, sampled, surprise);
  }
}
