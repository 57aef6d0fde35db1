package slotwise.train.rollout;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Network;
import slotwise.agent.network.NetworkPolicy;
import slotwise.agent.network.Selection;
import slotwise.env.Environment;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.eval.Episodes;
import slotwise.eval.Workers;
import slotwise.train.algorithm.TrainingConfig;

/**
 * Estimates the gradient by evolution strategies. Each workload is played by two networks whose
 * parameters are moved by opposite random amounts, and the difference of their costs weighs that
 * direction. It suits long episodes in which a few rare jobs make up most of the cost: the pair
 * meets the same jobs, acts without chance, and needs no credit for single decisions.
 */
public final class Evolution<S, W> {
  private final TrainingTask<S, W> problem;
  private final TrainingConfig recipe;
  private final Architecture architecture;
  private final Workers workers;
  private final Map<Integer, Player> byWorker = new ConcurrentHashMap<>();

  /** One thread's environment and network. */
  private final class Player {
    final Environment<S, W> environment = problem.environments().get();
    final Network network = new Network(architecture, problem.layout().grid());
    final Policy<S> policy =
        new NetworkPolicy<>(network, problem.layout().newObserver(), Selection.ARGMAX);
    final float[] moved = new float[architecture.parameters()];

    EpisodeStats play(
        W workload,
        float[] parameters,
        float[] direction,
        double distance,
        RandomGenerator random) {
      for (int i = 0; i < moved.length; i++) {
        moved[i] = parameters[i] + (float) distance * direction[i];
      }
      network.load(moved);
      double cost = -Episodes.play(environment, workload, policy, random);
      return new EpisodeStats(
          environment.steps(), 0, problem.workloads().jobsIn(workload), cost, 0, 0);
    }
  }

  public Evolution(
      TrainingTask<S, W> problem,
      TrainingConfig recipe,
      Architecture architecture,
      Workers workers) {
    this.problem = problem;
    this.recipe = recipe;
    this.architecture = architecture;
    this.workers = workers;
  }

  /** Writes the gradient of the cost's logarithm, scaled like a sum over the steps played. */
  public EpisodeStats gradient(
      List<W> workloads, int iteration, float[] parameters, float[] gradient) {
    var tallies = new EpisodeStats[workloads.size()];
    double[] differences = new double[workloads.size()];
    workers.run(
        tallies.length,
        (worker, pair) -> {
          Player player = byWorker.computeIfAbsent(worker, unused -> new Player());
          RandomGenerator random = stream(iteration, pair);
          float[] direction = direction(random);
          EpisodeStats ahead =
              player.play(
                  workloads.get(pair), parameters, direction, recipe.perturbation(), random);
          EpisodeStats behind =
              player.play(
                  workloads.get(pair), parameters, direction, -recipe.perturbation(), random);
          tallies[pair] = ahead.plus(behind);
          // A relative difference keeps one congested workload from drowning the others.
          differences[pair] =
              (ahead.cost() - behind.cost()) / Math.max(tallies[pair].cost(), Double.MIN_NORMAL);
        });
    EpisodeStats total = Arrays.stream(tallies).reduce(EpisodeStats.ZERO, EpisodeStats::plus);
    double length =
        Math.sqrt(Arrays.stream(differences).map(difference -> difference * difference).sum());
    Arrays.fill(gradient, 0f);
    for (int pair = 0; pair < differences.length && length != 0; pair++) {
      float weight = (float) (differences[pair] / length * (double) total.steps());
      float[] direction = direction(stream(iteration, pair));
      for (int i = 0; i < gradient.length; i++) {
        gradient[i] += weight * direction[i];
      }
    }
    return total;
  }

  private RandomGenerator stream(int iteration, int pair) {
    return Seeds.stream(recipe.seed(), Purpose.TRAINING_ACTIONS, iteration, pair);
  }

  /** Each parameter goes up or down by the same amount, which is the same on every JVM. */
  private float[] direction(RandomGenerator random) {
    float[] direction = new float[architecture.parameters()];
    for (int i = 0; i < direction.length; i++) {
      direction[i] = random.nextLong() < 0 ? -1 : 1;
    }
    return direction;
  }
}
