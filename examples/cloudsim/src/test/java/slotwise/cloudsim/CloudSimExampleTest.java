package slotwise.cloudsim;

class CloudSimExampleTest {
  @Test
  void cloudSimGetsOurMeanSlowdown() {
    assertThat(Network.isVectorised()).as("this JVM has no flags").isFalse();
    Path policy = Path.of("../../models/deeprm.policy");
    ClusterSpec cluster = ClusterSpec.paper();
    List<Jobset> jobsets = JobFile.read(Path.of("../jobs.csv"), cluster).jobsets();
    try (var workers = new Workers(1)) {
      List<Schedule> ours = new Evaluator(cluster, Objective.SLOWDOWN, workers).schedule(PolicyFile.read(policy).policies(), jobsets);
      assertThat(CloudSimExample.meanSlowdown(policy, jobsets)).isCloseTo(Metrics.of(ours, cluster).meanSlowdown(), withinPercentage(1));
    }
  }
}
