package slotwise.train.algorithm;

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
import slotwise.eval.Episodes;
import slotwise.eval.Workers;
import slotwise.train.rollout.Collector;
import slotwise.train.rollout.EpisodeStats;
import slotwise.train.rollout.TrainingTask;

/**
 * Estimates the gradient by evolution strategies. Each workload is played by two networks whose
 * parameters are moved by opposite random amounts, and the difference of their costs weighs that
 * direction. It suits long episodes in which a few rare jobs make up most of the cost: the pair
 * meets the same jobs, acts without chance, and needs no credit for single decisions.
 */
final class EvolutionStrategies<S, W> implements Algorithm<W> {
  private final TrainingConfig config;
  private final TrainingTask<S, W> task;
  private final Workers workers;
  private final Architecture architecture;
  private final Map<Integer, Player> byWorker = new ConcurrentHashMap<>();

  EvolutionStrategies(TrainingConfig config, Collector<S, W> collector) {
    this.config = config;
    task = collector.task();
    workers = collector.workers();
    architecture = Architecture.of(task.layout(), config.hidden());
  }

  @Override
  public double perturbation() {
    return config.perturbation();
  }

  /** Writes the gradient of the cost's logarithm, scaled like a sum over the steps played. */
  @Override
  public EpisodeStats gradient(
      List<W> workloads, int iteration, float[] parameters, float[] gradient) {
    var byPair = new EpisodeStats[workloads.size()];
    double[] differences = new double[workloads.size()];
    workers.run(
        byPair.length,
        (worker, pair) -> {
          Player player = byWorker.computeIfAbsent(worker, unused -> new Player());
          W workload = workloads.get(pair);
          RandomGenerator random = config.actionRandom(iteration, pair);
          float[] direction = direction(random);
          EpisodeStats ahead = player.play(workload, parameters, direction, 1, random);
          EpisodeStats behind = player.play(workload, parameters, direction, -1, random);
          byPair[pair] = EpisodeStats.sum(ahead, behind);
          // A relative difference keeps one congested workload from drowning the others.
          differences[pair] =
              (ahead.cost() - behind.cost()) / Math.max(byPair[pair].cost(), Double.MIN_NORMAL);
        });
    EpisodeStats total = EpisodeStats.sum(byPair);
    double length =
        Math.sqrt(Arrays.stream(differences).map(difference -> difference * difference).sum());
    Arrays.fill(gradient, 0f);
    for (int pair = 0; pair < differences.length && length != 0; pair++) {
      float weight = (float) (differences[pair] / length * (double) total.steps());
      float[] direction = direction(config.actionRandom(iteration, pair));
      for (int i = 0; i < gradient.length; i++) {
        gradient[i] += weight * direction[i];
      }
    }
    return total;
  }

  /** Each parameter goes up or down by the same amount, which is the same on every JVM. */
  private float[] direction(RandomGenerator random) {
    float[] direction = new float[architecture.parameters()];
    for (int i = 0; i < direction.length; i++) {
      direction[i] = random.nextLong() < 0 ? -1 : 1;
    }
    return direction;
  }

  /** One thread's environment and network. */
  private final class Player {
    final Environment<S, W> environment = task.environments().get();
    final Network network = new Network(architecture, task.layout().grid());
    final Policy<S> policy =
        new NetworkPolicy<>(network, task.layout().newObserver(), Selection.ARGMAX);
    final float[] moved = new float[architecture.parameters()];

    EpisodeStats play(
        W workload, float[] parameters, float[] direction, int sign, RandomGenerator random) {
      float distance = (float) (sign * perturbation());
      for (int i = 0; i < moved.length; i++) {
        moved[i] = parameters[i] + distance * direction[i];
      }
      network.load(moved);
      double cost = -Episodes.play(environment, workload, policy, random);
      int jobs = task.workloads().jobsIn(workload);
      return new EpisodeStats(environment.steps(), 0, jobs, cost, 0, 0);
    }
  }
}
