package slotwise.train;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.agent.network.Network;
import slotwise.agent.network.NetworkPolicy;
import slotwise.agent.network.Selection;
import slotwise.eval.Workers;
import slotwise.train.algorithm.Algorithm;
import slotwise.train.algorithm.AlgorithmName;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.engine.Device;
import slotwise.train.learner.Learner;
import slotwise.train.rollout.Collector;
import slotwise.train.rollout.EpisodeStats;
import slotwise.train.rollout.Phase;
import slotwise.train.rollout.PhaseClock;
import slotwise.train.rollout.TrainingTask;
import slotwise.train.rollout.Validator;

/** The training loop: it draws workloads, takes a step by the algorithm, validates and reports. */
public final class Trainer<S, W> implements AutoCloseable {
  /** Hears how training goes. */
  public interface Listener {
    void onIteration(Progress progress);

    /** Follows the {@link #onIteration} of each validated iteration, and precedes the first. */
    void onCheckpoint(Checkpoint checkpoint);

    /** Asked after each iteration. If so, it is validated and saved, and training returns. */
    default boolean wantsPause() {
      return false;
    }
  }

  /** What one iteration did. */
  public record Update(EpisodeStats stats, double gradientNorm) {
    Progress progress(int iteration, long steps, double seconds, OptionalDouble validation) {
      return new Progress(
          iteration, steps, seconds, stats.score(), stats.entropy(), gradientNorm, validation);
    }
  }

  private final TrainingTask<S, W> task;
  private final TrainingConfig config;
  private final Learner learner;
  private final Device device;
  private final Collector<S, W> collector;
  private final Algorithm<W> warmStart;
  private final Algorithm<W> algorithm;
  private final PhaseClock clock = new PhaseClock();
  private final List<W> validation;
  private final List<W> fixedWorkloads = new ArrayList<>();
  private final float[] gradient;
  private float[] first = new float[0];

  public Trainer(
      TrainingTask<S, W> task, TrainingConfig config, Device.Factory devices, Workers workers) {
    this.task = task;
    this.config = config;
    learner = config.newLearner(task.layout());
    device = devices.open(learner, task.layout().grid());
    collector = new Collector<>(task, device, workers);
    warmStart = AlgorithmName.IMITATION.create(config, collector);
    algorithm = config.algorithm().create(config, collector);
    validation = task.workloads().validation();
    for (int i = 0; i < config.fixedJobsets(); i++) {
      fixedWorkloads.add(task.workloads().training(config.seed(), 0, i));
    }
    gradient = new float[learner.architecture().parameters()];
    float[] prior = task.layout().prior();
    if (prior.length > 0) {
      startFrom(Priors.planted(prior, learner, algorithm.perturbation()));
    }
    task.linearTerm()
        .ifPresent(rule -> startFrom(rule.planted(learner.architecture(), learner.parameters())));
    device.refresh();
  }

  /** Replaces the new weights, to fine-tune a policy. The updater starts afresh. */
  public void startFrom(float[] parameters) {
    learner.restore(parameters, learner.updaterState());
  }

  /** Trains to the last iteration, from a checkpoint or else from new weights. */
  public Checkpoint train(Optional<Checkpoint> from, Listener listener) {
    first = learner.parameters().clone();
    from.ifPresent(saved -> learner.restore(saved.last().parameters(), saved.updaterState()));
    device.refresh();
    Checkpoint checkpoint = from.orElseGet(this::firstCheckpoint);
    listener.onCheckpoint(checkpoint);
    ValidationResult start = checkpoint.last().validation();
    long startNanos = System.nanoTime() - (long) (start.seconds() * 1e9);
    long steps = start.steps();
    boolean pauses = false;
    for (int done = start.iteration(); !pauses && !hasEnded(checkpoint); ) {
      Update update = iterate(done++);
      steps += update.stats().steps();
      double seconds = (System.nanoTime() - startNanos) / 1e9;
      pauses = listener.wantsPause();
      if (pauses || isValidationDue(done)) {
        checkpoint = nextCheckpoint(checkpoint, validate(done, steps, seconds));
        var score = OptionalDouble.of(checkpoint.last().validation().score());
        listener.onIteration(update.progress(done, steps, seconds, score));
        listener.onCheckpoint(checkpoint);
      } else {
        listener.onIteration(update.progress(done, steps, seconds, OptionalDouble.empty()));
      }
    }
    return checkpoint;
  }

  /** The checkpoint with its networks validated again, for when the cost may have changed. */
  public Checkpoint revalidated(Checkpoint saved) {
    first = learner.parameters().clone();
    Snapshot best = revalidated(saved.best());
    Snapshot last = revalidated(saved.last());
    startFrom(first);
    boolean planned = isValidationDue(last.validation().iteration());
    return new Checkpoint(last, planned ? best.orBetter(last) : best, saved.updaterState());
  }

  private Snapshot revalidated(Snapshot saved) {
    startFrom(saved.parameters());
    device.refresh();
    ValidationResult then = saved.validation();
    return validate(then.iteration(), then.steps(), then.seconds());
  }

  /** Whether all iterations are done, or validation has gone too long without a better score. */
  public boolean hasEnded(Checkpoint checkpoint) {
    int iteration = checkpoint.last().validation().iteration();
    return iteration >= config.totalIterations()
        || (isValidationDue(iteration)
            && iteration - checkpoint.best().validation().iteration() >= config.stopAfter());
  }

  private boolean isValidationDue(int iteration) {
    return iteration % config.validateEvery() == 0 || iteration == config.totalIterations();
  }

  /** Collects one batch of episodes and learns from it. */
  public Update iterate(int iteration) {
    List<W> workloads = trainingWorkloads(iteration);
    Algorithm<W> current = iteration < config.imitationIterations() ? warmStart : algorithm;
    EpisodeStats stats = current.gradient(workloads, iteration, learner.parameters(), gradient);
    task.fixedParameters(learner.architecture()).stream().forEach(at -> gradient[at] = 0);
    clock.start();
    double learningRate = config.at(config.learningRate(), iteration);
    double gradientNorm = learner.update(gradient, stats.steps(), iteration, learningRate);
    device.refresh();
    clock.lap(Phase.UPDATE);
    return new Update(stats, gradientNorm);
  }

  /** Seconds spent in each phase since the last call, summed over threads. */
  public Map<Phase, Double> drainPhaseSeconds() {
    Map<Phase, Double> seconds = new EnumMap<>(Phase.class);
    clock.drainInto(seconds);
    collector.clocks().forEach(threadClock -> threadClock.drainInto(seconds));
    return seconds;
  }

  private List<W> trainingWorkloads(int iteration) {
    if (!fixedWorkloads.isEmpty()) {
      return fixedWorkloads;
    }
    List<W> fresh = new ArrayList<>();
    for (int jobs = 0; jobs < config.batchJobs(); ) {
      W workload = task.workloads().training(config.seed(), iteration, fresh.size());
      fresh.add(workload);
      jobs += Math.max(1, task.workloads().jobsIn(workload));
    }
    return fresh;
  }

  private Snapshot validate(int iteration, long steps, double seconds) {
    List<ValidationResult> results = new ArrayList<>();
    for (Selection selection : config.selections()) {
      Validator.Outcome outcome =
          task.validator()
              .map(
                  judge ->
                      judge.validate(
                          policies(learner.parameters(), selection), policies(first, selection)))
              .orElseGet(() -> new Validator.Outcome(collector.score(validation, selection), true));
      results.add(
          new ValidationResult(
              iteration,
              steps,
              seconds,
              selection,
              outcome.score(),
              outcome.beatsStart() ? null : true));
    }
    ValidationResult best =
        Collections.min(results, Comparator.comparingDouble(ValidationResult::score));
    return new Snapshot(best, learner.parameters().clone());
  }

  private Supplier<Policy<S>> policies(float[] parameters, Selection selection) {
    var network = new Network(learner.architecture(), task.layout().grid());
    network.load(parameters);
    return () -> new NetworkPolicy<>(network, task.layout().newObserver(), selection);
  }

  private Checkpoint firstCheckpoint() {
    Snapshot untrained = validate(0, 0, 0);
    return new Checkpoint(untrained, untrained, learner.updaterState());
  }

  /** A pause must not change how the run goes on, so only a planned validation can be its best. */
  private Checkpoint nextCheckpoint(Checkpoint previous, Snapshot last) {
    boolean planned = isValidationDue(last.validation().iteration());
    Snapshot best = planned ? previous.best().orBetter(last) : previous.best();
    return new Checkpoint(last, best, learner.updaterState());
  }

  @Override
  public void close() {
    device.close();
  }
}
