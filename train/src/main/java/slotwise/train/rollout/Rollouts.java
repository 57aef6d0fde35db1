package slotwise.train.rollout;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.agent.network.Selection;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.train.engine.Engine;
import slotwise.train.learner.DivergedException;

/** One thread's episodes. They advance in lockstep, so that one forward call serves them all. */
public final class Rollouts<S, W> {
  /** A logarithm for every decision would cost more than a figure for the log is worth. */
  private static final int ENTROPY_SAMPLING = 16;

  private final TrainingTask<S, W> task;
  private final Engine engine;
  private final Observer<S> observer;
  private final RolloutBuffer buffer = new RolloutBuffer();
  private final PhaseClock clock = new PhaseClock();
  private final List<Environment<S, W>> environments = new ArrayList<>();
  private RandomGenerator[] randoms = new RandomGenerator[0];
  private int[] running = new int[0];
  private long jobs;
  private double cost;

  Rollouts(TrainingTask<S, W> task, Engine engine) {
    this.task = task;
    this.engine = engine;
    observer = task.layout().newObserver();
  }

  public Engine engine() {
    return engine;
  }

  public RolloutBuffer buffer() {
    return buffer;
  }

  public PhaseClock clock() {
    return clock;
  }

  public int episodes() {
    return running.length;
  }

  /** Begins a batch. The copies of a workload are consecutive episodes. */
  void reset(List<W> workloads, int copies, IntFunction<RandomGenerator> episodeRandom) {
    clock.start();
    int episodes = workloads.size() * copies;
    while (environments.size() < episodes) {
      environments.add(task.environments().get());
    }
    running = IntStream.range(0, episodes).toArray();
    randoms = IntStream.range(0, episodes).mapToObj(episodeRandom).toArray(RandomGenerator[]::new);
    for (int episode = 0; episode < episodes; episode++) {
      environments.get(episode).reset(workloads.get(episode / copies));
    }
    buffer.clear();
    jobs = workloads.stream().mapToLong(task.workloads()::jobsIn).sum() * copies;
    cost = 0;
  }

  /** Plays the batch by sampling from the policy, and leaves every decision in the buffer. */
  public EpisodeStats sample(Actor<S> actor) {
    for (int left = episodes(); left > 0; ) {
      left = advance(left, Selection.SAMPLE, actor);
    }
    int sampled = 0;
    double negLogProb = 0;
    for (int d = 0; d < buffer.decisions; d += ENTROPY_SAMPLING) {
      negLogProb -= Math.log(buffer.probabilities[buffer.picked[d]]);
      sampled++;
    }
    return new EpisodeStats(steps(), buffer.observations.rows(), jobs, cost, sampled, negLogProb);
  }

  /** Plays the batch and keeps no decision, so its episodes may be of any length. */
  EpisodeStats play(Selection selection) {
    for (int left = episodes(); left > 0; buffer.clear()) {
      left = advance(left, selection, (decision, environment, random) -> {});
    }
    return new EpisodeStats(steps(), 0, jobs, cost, 0, 0);
  }

  private long steps() {
    return environments.subList(0, episodes()).stream().mapToLong(Environment::steps).sum();
  }

  /** Makes one decision in each running episode, and returns how many had one to make. */
  private int advance(int count, Selection selection, Actor<S> actor) {
    int firstRow = buffer.observations.rows();
    int firstDecision = buffer.decisions;
    int left = observe(count, actor);
    clock.lap(Phase.SIMULATE);
    if (left > 0) {
      engine.forward(buffer.observations, firstRow);
      clock.lap(Phase.FORWARD);
      pick(firstDecision, selection, actor);
      clock.lap(Phase.LOSS);
      act(firstDecision, actor);
    }
    return left;
  }

  /** Takes each running episode to its next real choice, and returns how many have one. */
  private int observe(int count, Actor<S> actor) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int episode = running[i];
      Environment<S, W> environment = environments.get(episode);
      while (!environment.done()) {
        if (observer.observe(environment.state(), buffer.observations)) {
          buffer.add(episode);
          running[kept++] = episode;
          break;
        }
        environment.skipIdleTicks();
        cost -= actor.step(episode, environment, Environment.MOVE_ON);
      }
    }
    return kept;
  }

  private void pick(int firstDecision, Selection selection, Actor<S> actor) {
    float[] scores = engine.scores();
    int[] actions = buffer.observations.actions();
    for (int d = firstDecision; d < buffer.decisions; d++) {
      int episode = buffer.episode[d];
      int from = buffer.firstScore[d];
      int to = buffer.firstScore[d + 1];
      int picked =
          selection.pick(scores, actions, from, to, buffer.probabilities, randoms[episode]);
      if (!Float.isFinite(scores[picked]) || actions[picked] == Observations.MASKED) {
        throw new DivergedException();
      }
      buffer.picked[d] = picked;
      actor.onDecision(d, environments.get(episode), randoms[episode]);
    }
  }

  private void act(int firstDecision, Actor<S> actor) {
    int[] actions = buffer.observations.actions();
    for (int d = firstDecision; d < buffer.decisions; d++) {
      int episode = buffer.episode[d];
      cost -= actor.step(episode, environments.get(episode), actions[buffer.picked[d]]);
    }
  }
}
