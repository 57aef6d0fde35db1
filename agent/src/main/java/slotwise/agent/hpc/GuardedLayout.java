package slotwise.agent.hpc;

import java.util.Optional;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.observe.RowLayout;

/** A layout for job logs, which shows the network only the jobs that its guard lets start. */
public interface GuardedLayout extends ClusterLayout, RowLayout<ClusterState> {
  GuardSetting guard();

  GuardedLayout withGuard(GuardSetting guard);

  @Override
  default Optional<String> whyUnsuited(Cluster cluster) {
    return cluster instanceof HpcCluster
        ? Optional.empty()
        : Optional.of(
            "it learned from a job log and needs each user's finished jobs, which only a log replay such as hpc-log keeps");
  }
}
