package slotwise.cli.experiment;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.RandomChoice;
import slotwise.cli.output.Findings;
import slotwise.cli.output.ScheduleCsv;
import slotwise.cli.report.jobs.JobCharts;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.cluster.Window;
import slotwise.env.observe.Layout;
import slotwise.env.workload.Jobset;
import slotwise.eval.Carryover;
import slotwise.eval.Contender;
import slotwise.eval.Evaluator;
import slotwise.eval.Tuner;
import slotwise.eval.Workers;
import slotwise.train.rollout.TrainingTask;

/** What the experiments on the cluster simulator have in common. */
public interface JobsExperiment extends ScheduledExperiment<ClusterState, Jobset, Schedule> {
  Cluster cluster();

  Objective objective();

  /** The rule that a warm start imitates. */
  String teacher();

  @Override
  default JobCharts newExhibits(List<Contender<ClusterState>> contenders, List<Jobset> jobsets) {
    return new JobCharts(cluster(), objective(), contenders, jobsets);
  }

  @Override
  default Findings writeSchedules(
      Path file, Function<BiConsumer<String, List<Schedule>>, Findings> compare) {
    return ScheduleCsv.writeJobs(file, compare);
  }

  default Evaluator evaluator(Workers workers) {
    return new Evaluator(cluster(), objective(), workers);
  }

  @Override
  default ClusterLayout layoutOf(String name, SavedPolicy policy) {
    if (!(policy.layout() instanceof ClusterLayout layout)) {
      throw Experiment.unsuited(name, SavedPolicy.NOT_FOR_CLUSTERS);
    }
    layout
        .whyUnsuited(cluster())
        .ifPresent(
            reason -> {
              throw Experiment.unsuited(name, reason);
            });
    return layout;
  }

  @Override
  default Optional<Window> window() {
    return Optional.of(Window.of(cluster()));
  }

  @Override
  default TrainingTask<ClusterState, Jobset> problem(Layout<ClusterState> layout, Workers workers) {
    boolean imitates = recipe().imitationIterations() > 0;
    Supplier<Policy<ClusterState>> teachers =
        imitates ? tunedRules(List.of(teacher()), workers).get(0).policies() : RandomChoice::new;
    Carryover carryover = carryover(workers);
    return new TrainingTask<>(
        () ->
            !imitates && cluster() instanceof ClusterSpec spec
                ? ClusterSimulator.forNetworks(spec, objective())
                : cluster().newSimulator(objective()),
        layout,
        workloads(),
        teachers,
        carryover::warm,
        carryover.tickCost());
  }

  /** A discounted return looks too little ahead to see an episode's end, so it needs none. */
  private Carryover carryover(Workers workers) {
    if (!workloads().cutsTrainingShort() || recipe().discount() < 1) {
      return Carryover.NONE;
    }
    Supplier<Policy<ClusterState>> rule = tunedRules(List.of("tetris"), workers).get(0).policies();
    return Carryover.of(
        evaluator(workers).schedule(rule, workloads().tuning(Tuner.JOBS)), objective());
  }

  @Override
  default Contender<ClusterState> userRule(String file) throws IOException {
    return UserRule.load(
        file,
        ClusterState.class,
        state -> state.slots() * state.machines(),
        "state.action(slot, machine)");
  }
}
