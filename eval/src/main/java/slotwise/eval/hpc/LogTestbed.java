package slotwise.eval.hpc;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import slotwise.agent.Policy;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;
import slotwise.eval.Playthrough;
import slotwise.eval.Trait;
import slotwise.eval.Workers;
import slotwise.eval.jobs.JobTestbed;
import slotwise.eval.jobs.JobTraits;

/** One unbroken replay of a job log. */
public record LogTestbed(HpcCluster cluster, Objective objective, LogScale scale)
    implements JobTestbed<LogMetrics> {
  @Override
  public Policy<ClusterState> ordinaryRule(List<Jobset> jobsets) {
    return LogRules.named("saf-guard", cluster, scale, GuardSetting.AUTO).policies().get();
  }

  @Override
  public LogSimulator newSimulator(Policy<ClusterState> policy) {
    return new LogSimulator(cluster, objective);
  }

  @Override
  public BiFunction<Contender<ClusterState>, Playthrough<Schedule>, LogMetrics> measurer(
      List<Contender<ClusterState>> contenders, List<Jobset> jobsets, Workers workers) {
    return (contender, played) ->
        LogMetrics.of(played.schedules().get(0), cluster, scale, objective);
  }

  /** A log is one long episode, whose longest job is a matter of chance. */
  @Override
  public Map<Trait, Double> traits(List<Jobset> jobsets) {
    Map<Trait, Double> traits = JobTraits.of(jobsets, cluster);
    traits.keySet().removeAll(Set.of(Trait.EPISODE_LENGTH, Trait.LONGEST_DURATION));
    traits.put(Trait.PROCESSORS, (double) cluster.totalCapacity(0) / scale.unitsPerProcessor());
    return traits;
  }

  @Override
  public double score(LogMetrics metrics) {
    return metrics.overall().score();
  }
}
