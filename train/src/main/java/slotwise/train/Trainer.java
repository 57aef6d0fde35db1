package slotwise.train;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.eval.Workers;
import slotwise.train.algorithm.AlgorithmName;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.engine.Device;
import slotwise.train.learner.Learner;
import slotwise.train.rollout.Collector;
import slotwise.train.rollout.EpisodeStats;
import slotwise.train.rollout.Evolution;
import slotwise.train.rollout.Phase;
import slotwise.train.rollout.PhaseClock;
import slotwise.train.rollout.TrainingTask;

/**
 * The training loop: REINFORCE with a baseline shared by the rollouts of one workload, or evolution
 * strategies.
 */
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
  public record Update(EpisodeStats tally, double gradientNorm) {}

  private final TrainingTask<S, W> problem;
  private final TrainingConfig recipe;
  private final Learner learner;
  private final Device device;
  private final Collector<S, W> collector;
  private final Evolution<S, W> evolution;
  private final PhaseClock clock = new PhaseClock();
  private final List<W> validation;
  private final List<W> fixedWorkloads;
  private final float[] gradient;

  public Trainer(
      TrainingTask<S, W> problem, TrainingConfig recipe, Device.Factory devices, Workers workers) {
    this.problem = problem;
    this.recipe = recipe;
    learner = recipe.newLearner(problem.layout());
    float[] prior = problem.layout().prior();
    if (prior.length > 0) {
      learner.restore(
          Priors.planted(
              prior,
              learner.architecture(),
              learner.parameters(),
              recipe.algorithm() == AlgorithmName.EVOLUTION ? recipe.perturbation() : 0),
          learner.updaterState());
    }
    device = devices.open(learner, problem.layout().grid());
    device.refresh();
    collector = new Collector<>(problem, recipe, device, workers);
    evolution = new Evolution<>(problem, recipe, learner.architecture(), workers);
    validation = problem.workloads().validation();
    fixedWorkloads =
        IntStream.range(0, recipe.fixedJobsets())
            .mapToObj(i -> problem.training(recipe.seed(), 0, i))
            .toList();
    gradient = new float[learner.architecture().parameters()];
  }

  /** Replaces the new weights, to fine-tune a policy. The updater starts afresh. */
  public void startFrom(float[] parameters) {
    learner.restore(parameters, learner.updaterState());
  }

  /** Trains to the recipe's end, from a checkpoint or else from new weights. */
  public Checkpoint train(Optional<Checkpoint> from, Listener listener) {
    from.ifPresent(saved -> learner.restore(saved.last().parameters(), saved.updaterState()));
    device.refresh();
    Checkpoint checkpoint = from.orElseGet(this::firstCheckpoint);
    listener.onCheckpoint(checkpoint);

    ValidationResult start = checkpoint.last().validation();
    long startNanos = System.nanoTime() - (long) (start.seconds() * 1e9);
    long steps = start.steps();
    boolean stops = hasEnded(checkpoint);
    for (int iteration = start.iteration(); !stops; iteration++) {
      Update update = iterate(iteration);
      EpisodeStats tally = update.tally();
      steps += tally.steps();

      int done = iteration + 1;
      double seconds = (System.nanoTime() - startNanos) / 1e9;
      boolean pauses = listener.wantsPause();
      boolean validates = pauses || isValidationDue(done);
      if (validates) {
        Snapshot last = validate(done, steps, seconds);
        // A pause must not change how the run goes on, so only a planned validation can be its
        // best.
        Snapshot best =
            isValidationDue(done) ? checkpoint.best().orBetter(last) : checkpoint.best();
        checkpoint = new Checkpoint(last, best, learner.updaterState());
      }
      OptionalDouble score =
          validates
              ? OptionalDouble.of(checkpoint.last().validation().score())
              : OptionalDouble.empty();
      listener.onIteration(
          new Progress(
              done, steps, seconds, tally.score(), tally.entropy(), update.gradientNorm(), score));
      if (validates) {
        listener.onCheckpoint(checkpoint);
        stops = pauses || hasEnded(checkpoint);
      }
    }
    return checkpoint;
  }

  /** Whether the recipe is complete, or validation has gone too long without a better score. */
  public boolean hasEnded(Checkpoint checkpoint) {
    int iteration = checkpoint.last().validation().iteration();
    return iteration >= recipe.totalIterations()
        || (isValidationDue(iteration)
            && iteration - checkpoint.best().validation().iteration() >= recipe.stopAfter());
  }

  private boolean isValidationDue(int iteration) {
    return iteration % recipe.validateEvery() == 0 || iteration == recipe.totalIterations();
  }

  /** Collects one batch of episodes and learns from it. */
  public Update iterate(int iteration) {
    List<W> workloads = trainingWorkloads(iteration);
    EpisodeStats tally =
        recipe.algorithm() == AlgorithmName.EVOLUTION && iteration >= recipe.imitationIterations()
            ? evolution.gradient(workloads, iteration, learner.parameters(), gradient)
            : collector.gradient(workloads, iteration, gradient);
    clock.start();
    double gradientNorm = learner.update(gradient, tally.steps(), iteration);
    device.refresh();
    clock.lap(Phase.UPDATE);
    return new Update(tally, gradientNorm);
  }

  /** Seconds spent in each phase so far, summed over threads. */
  public Map<Phase, Double> phaseSeconds() {
    return PhaseClock.seconds(Stream.concat(collector.clocks(), Stream.of(clock)).toList());
  }

  private List<W> trainingWorkloads(int iteration) {
    if (!fixedWorkloads.isEmpty()) {
      return fixedWorkloads;
    }
    List<W> fresh = new ArrayList<>();
    for (int jobs = 0; jobs < recipe.batchJobs(); ) {
      W workload = problem.training(recipe.seed(), iteration, fresh.size());
      fresh.add(workload);
      jobs += Math.max(1, problem.workloads().jobsIn(workload));
    }
    return fresh;
  }

  private Snapshot validate(int iteration, long steps, double seconds) {
    ValidationResult standing =
        recipe.selections().stream()
            .map(
                selection ->
                    new ValidationResult(
                        iteration,
                        steps,
                        seconds,
                        selection,
                        collector.score(validation, selection)))
            .min(Comparator.comparingDouble(ValidationResult::score))
            .orElseThrow();
    return new Snapshot(standing, learner.parameters().clone());
  }

  private Checkpoint firstCheckpoint() {
    Snapshot first = validate(0, 0, 0);
    return new Checkpoint(first, first, learner.updaterState());
  }

  @Override
  public void close() {
    device.close();
  }
}
