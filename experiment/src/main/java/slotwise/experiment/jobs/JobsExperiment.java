package slotwise.experiment.jobs;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import slotwise.agent.Policy;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.rules.RandomChoice;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Schedule;
import slotwise.env.cluster.Window;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.eval.jobs.JobTestbed;
import slotwise.experiment.kind.Experiment;

/** What the experiments that schedule jobs have in common: those on clusters and on logs. */
public interface JobsExperiment<M> extends Experiment<ClusterState, Jobset, Schedule, M> {
  @Override
  JobTestbed<M> testbed();

  /** The name of the rule that imitation copies. */
  String teacher();

  JobView view();

  /** So many of the simulator's units of a resource, in words. */
  default String amount(int resource, int units) {
    return units + " " + testbed().cluster().resources().get(resource);
  }

  /** The teacher, which is tuned only if training imitates. */
  default Supplier<Policy<ClusterState>> teachers(Workers workers) {
    return training().imitates()
        ? tunedRules(List.of(teacher()), workers).get(0).policies()
        : RandomChoice::new;
  }

  @Override
  default ClusterLayout layoutOf(String name, SavedPolicy policy) {
    if (!(policy.layout() instanceof ClusterLayout layout)) {
      throw Experiment.unsuited(name, SavedPolicy.NOT_FOR_CLUSTERS);
    }
    Optional<String> reason = layout.whyUnsuited(testbed().cluster());
    if (reason.isPresent()) {
      throw Experiment.unsuited(name, reason.get());
    }
    return layout;
  }

  @Override
  default Optional<Window> window() {
    return Optional.of(Window.of(testbed().cluster()));
  }

  @Override
  default JobCharts newCharts(List<Contender<ClusterState>> contenders, List<Jobset> jobsets) {
    return new JobCharts(this, contenders, jobsets);
  }
}
