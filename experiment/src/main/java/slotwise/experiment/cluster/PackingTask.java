package slotwise.experiment.cluster;

import java.util.List;
import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.agent.rules.ReserveWhenFull;
import slotwise.agent.rules.TightFit;
import slotwise.agent.rules.Variant;
import slotwise.env.Workloads;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Reservations;
import slotwise.env.objective.Objectives;
import slotwise.env.objective.WaitLimit;
import slotwise.env.packing.PackingLayout;
import slotwise.env.workload.Jobset;
import slotwise.eval.Tuner;
import slotwise.eval.Workers;
import slotwise.eval.cluster.ClusterTestbed;
import slotwise.eval.cluster.ScaleModel;
import slotwise.train.learner.LinearTerm;
import slotwise.train.rollout.TrainingTask;

/**
 * Trains a packing network: it starts as the tuned tight-fit rule, and is judged on whole episodes.
 */
final class PackingTask {
  private static final int MODEL_MACHINES = 16;

  private PackingTask() {}

  /** The network carries over between sizes, so a large cluster is trained on as a small model. */
  static TrainingTask<ClusterState, Jobset> of(
      TrainingTask<ClusterState, Jobset> plain,
      ClusterTestbed testbed,
      TightFit rule,
      List<Jobset> tuning,
      Workers workers) {
    var layout = (PackingLayout) plain.layout();
    var model = ScaleModel.of(testbed.cluster(), MODEL_MACHINES);
    Supplier<ClusterSimulator> simulators =
        () -> ClusterSimulator.forNetworks(model.cluster(), testbed.objective());
    boolean reserves =
        layout.reservations() != Reservations.NEVER
            && gainsByReserving(rule, model.thinned(tuning), simulators, workers);
    boolean onWindows =
        SteadyRecipe.isLong(tuning)
            && plain.workloads().training(0, 0, 0).span() < 0.9 * (double) tuning.get(0).span();
    var inModel = new ClusterTestbed(model.cluster(), testbed.objective());
    double usual =
        Objectives.isPlain(testbed.objective())
            ? 0
            : inModel.usualScore(WaitLimit.baseOf(testbed.objective()), model.thinned(tuning));
    TrainingTask<ClusterState, Jobset> task =
        new TrainingTask<>(
                () -> new ClusterSimulator(model.cluster(), testbed.objective()),
                layout,
                new Thinned(plain.workloads(), model),
                plain.teacher())
            .startingAs(
                new LinearTerm(layout.tightFit(rule.urgencyWeight(), rule.sizeWeight(), reserves)))
            .judgedBy(
                () -> new SteadyFitness(model.cluster(), testbed.objective(), usual, onWindows));
    return ClusterExperiment.validated(task, inModel, workers);
  }

  private static boolean gainsByReserving(
      TightFit rule, List<Jobset> tuning, Supplier<ClusterSimulator> simulators, Workers workers) {
    Supplier<Policy<ClusterState>> fresh =
        () -> new TightFit(rule.urgencyWeight(), rule.sizeWeight());
    var reserving =
        new Variant<>("", () -> new ReserveWhenFull(fresh.get(), ReserveWhenFull.Choice.SHORTEST));
    return Tuner.best(List.of(new Variant<>("", fresh), reserving), tuning, simulators, workers)
        .equals(reserving);
  }

  private record Thinned(Workloads<Jobset> whole, ScaleModel model) implements Workloads<Jobset> {
    @Override
    public Jobset training(long seed, int round, int index) {
      return model.thinned(whole.training(seed, round, index));
    }

    @Override
    public List<Jobset> validation() {
      return model.thinned(whole.validation());
    }

    @Override
    public List<Jobset> test() {
      return model.thinned(whole.test());
    }

    @Override
    public List<Jobset> tuning(int jobs) {
      return model.thinned(whole.tuning(jobs));
    }

    @Override
    public int jobsIn(Jobset workload) {
      return workload.size();
    }

    @Override
    public String fingerprint() {
      return whole.fingerprint();
    }
  }
}
