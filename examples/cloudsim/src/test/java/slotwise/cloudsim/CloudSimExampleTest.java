package slotwise.cloudsim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.network.Network;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;
import slotwise.eval.Evaluator;
import slotwise.eval.Workers;
import slotwise.eval.cluster.ClusterTestbed;
import slotwise.eval.jobs.JobMetrics;

class CloudSimExampleTest {
  @Test
  void cloudSimGetsOurMeanSlowdown() {
    assertThat(Network.isVectorised()).as("this JVM has no flags").isFalse();
    Path policy = Path.of("../../models/deeprm.policy");
    ClusterSpec cluster = ClusterSpec.paper();
    List<Jobset> jobsets = JobFile.read(Path.of("../jobs.csv"), cluster).jobsets();
    try (var workers = new Workers(1)) {
      List<Schedule> ours =
          new Evaluator<>(new ClusterTestbed(cluster, Objective.SLOWDOWN), workers)
              .schedule(PolicyFile.read(policy).policies(), jobsets);
      assertThat(CloudSimExample.meanSlowdown(policy, jobsets))
          .isCloseTo(JobMetrics.of(ours, cluster).meanSlowdown(), withinPercentage(1));
    }
  }
}
