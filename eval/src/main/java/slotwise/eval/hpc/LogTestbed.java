package slotwise.eval.hpc;

import java.util.List;
import java.util.function.BiFunction;
import slotwise.agent.Policy;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;
import slotwise.eval.Playthrough;
import slotwise.eval.Workers;
import slotwise.eval.jobs.JobTestbed;

/** One unbroken replay of a job log. */
public record LogTestbed(HpcCluster cluster, Objective objective, LogScale scale)
    implements JobTestbed<LogMetrics> {
  @Override
  public LogSimulator newSimulator(Policy<ClusterState> policy) {
    return new LogSimulator(cluster, objective);
  }

  @Override
  public BiFunction<Contender<ClusterState>, Playthrough<Schedule>, LogMetrics> measurer(
      List<Contender<ClusterState>> contenders, List<Jobset> jobsets, Workers workers) {
    return (contender, played) -> LogMetrics.of(played.schedules().get(0), cluster, scale);
  }

  @Override
  public double score(LogMetrics metrics) {
    return metrics.overall().mean(objective);
  }
}
