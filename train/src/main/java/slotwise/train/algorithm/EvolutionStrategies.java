package slotwise.train.algorithm;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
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
import slotwise.train.rollout.Fitness;
import slotwise.train.rollout.TrainingTask;

/**
 * Estimates the gradient by evolution strategies. Each workload is played by two networks whose
 * parameters are moved by opposite random amounts, and the difference of their costs weighs that
 * direction. It suits long episodes in which a few rare jobs make up most of the cost: the pair
 * meets the same jobs, acts without chance, and needs no credit for single decisions.
 */
final class EvolutionStrategies<S, W> implements Algorithm<W> {
  /** No pair counts for more than this many times the median pair. */
  private static final double CLIP = 2.5;

  private final TrainingConfig config;
  private final TrainingTask<S, W> task;
  private final Workers workers;
  private final Architecture architecture;
  private final BitSet fixed;
  private final Map<Integer, Player> byWorker = new ConcurrentHashMap<>();

  EvolutionStrategies(TrainingConfig config, Collector<S, W> collector) {
    this.config = config;
    task = collector.task();
    workers = collector.workers();
    architecture = Architecture.of(task.layout(), config.hidden());
    fixed = task.fixedParameters(architecture);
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
          Fitness.Trial ahead = player.play(workload, parameters, direction, 1, random);
          Fitness.Trial behind = player.play(workload, parameters, direction, -1, random);
          double cost = ahead.cost() + behind.cost();
          long jobs = 2L * task.workloads().jobsIn(workload);
          byPair[pair] = new EpisodeStats(ahead.steps() + behind.steps(), 0, jobs, cost, 0, 0);
          // A relative difference keeps one congested workload from drowning the others.
          double scale = task.fitness().isPresent() ? 1 : Math.max(cost, Double.MIN_NORMAL);
          differences[pair] = (ahead.loss() - behind.loss()) / scale;
        });
    if (task.fitness().isPresent()) {
      clip(differences);
    }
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

  /** A rare network that lets the queue run away says little about the way to go. */
  private static void clip(double[] differences) {
    double[] sizes =
        Arrays.stream(differences).map(Math::abs).filter(size -> size > 0).sorted().toArray();
    double most = sizes.length == 0 ? 0 : CLIP * sizes[sizes.length / 2];
    Arrays.setAll(differences, pair -> Math.max(-most, Math.min(most, differences[pair])));
  }

  /** Each parameter goes up or down by the same amount, which is the same on every JVM. */
  private float[] direction(RandomGenerator random) {
    float[] direction = new float[architecture.parameters()];
    for (int i = 0; i < direction.length; i++) {
      direction[i] = random.nextLong() < 0 ? -1 : 1;
    }
    fixed.stream().forEach(at -> direction[at] = 0);
    return direction;
  }

  private Fitness<S, W> costAlone() {
    Environment<S, W> environment = task.environments().get();
    return (workload, policy, random) -> {
      double cost = -Episodes.play(environment, workload, policy, random);
      return new Fitness.Trial(environment.steps(), cost, cost);
    };
  }

  /** One thread's environment and network. */
  private final class Player {
    final Fitness<S, W> fitness = task.fitness().map(Supplier::get).orElseGet(() -> costAlone());
    final Network network = new Network(architecture, task.layout().grid());
    final Policy<S> policy =
        new NetworkPolicy<>(network, task.layout().newObserver(), Selection.ARGMAX);
    final float[] moved = new float[architecture.parameters()];

    Fitness.Trial play(
        W workload, float[] parameters, float[] direction, int sign, RandomGenerator random) {
      float distance = (float) (sign * perturbation());
      for (int i = 0; i < moved.length; i++) {
        moved[i] = parameters[i] + distance * direction[i];
      }
      network.load(moved);
      return fitness.play(workload, policy, random);
    }
  }
}
