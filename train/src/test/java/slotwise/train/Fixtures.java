package slotwise.train;

import java.util.ArrayList;
import java.util.List;
import slotwise.agent.network.Selection;
import slotwise.agent.rules.Tetris;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Paper;
import slotwise.env.cluster.Reservations;
import slotwise.env.cluster.ScorerLayout;
import slotwise.env.generate.GeneratedWorkloads;
import slotwise.env.generate.TrainingLoads;
import slotwise.env.workload.Jobset;
import slotwise.train.algorithm.AlgorithmName;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.algorithm.TrainingConfig.Ramp;
import slotwise.train.learner.Initialisation;
import slotwise.train.learner.Optimiser;
import slotwise.train.rollout.TrainingTask;

/** Small tasks and configs on the paper's cluster. */
public final class Fixtures {
  public static final ClusterSpec CLUSTER = ClusterSpec.paper();

  private Fixtures() {}

  public static ClusterLayout layout(String network) {
    return network.equals("image")
        ? ImageLayout.of(CLUSTER, true)
        : ScorerLayout.of(CLUSTER, Reservations.WHEN_SLOTS_FULL);
  }

  public static TrainingTask<ClusterState, Jobset> task(String network) {
    var workloads =
        new GeneratedWorkloads(Paper.JOBS, 2, 0.7, 50, 50, 200, 200, 0, TrainingLoads.AS_TESTED);
    return new TrainingTask<>(
        () -> new ClusterSimulator(CLUSTER, Objective.SLOWDOWN),
        layout(network),
        workloads,
        () -> new Tetris(0));
  }

  public static TrainingConfig config(
      int imitationIterations, int iterations, double learningRate) {
    return config(AlgorithmName.REINFORCE, imitationIterations, iterations, learningRate, 0);
  }

  public static TrainingConfig config(
      AlgorithmName algorithm,
      int imitationIterations,
      int iterations,
      double learningRate,
      double perturbation) {
    return new TrainingConfig(
        1,
        List.of(24, 17),
        Initialisation.HE,
        algorithm,
        iterations,
        imitationIterations,
        0,
        300,
        8,
        TrainingConfig.Baseline.TIME,
        1,
        Optimiser.ADAM,
        new Ramp(learningRate, learningRate / 2),
        new Ramp(0.1, 0),
        perturbation,
        5,
        Integer.MAX_VALUE,
        List.of(Selection.values()));
  }

  /** Keeps every checkpoint. */
  public static final class Checkpoints implements Trainer.Listener {
    public final List<Checkpoint> all = new ArrayList<>();

    @Override
    public void onIteration(Progress progress) {}

    @Override
    public void onCheckpoint(Checkpoint checkpoint) {
      all.add(checkpoint);
    }
  }
}
