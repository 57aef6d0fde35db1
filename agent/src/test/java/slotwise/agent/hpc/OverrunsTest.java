package slotwise.agent.hpc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogScale;
import slotwise.env.hpc.LogState;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

class OverrunsTest {
  private static final int HOUR = 3_600;

  @ParameterizedTest
  @ValueSource(strings = {"easy", "conservative", "fcfs-guard-1h"})
  void aRuleBackfillsBesideAJobThatHasOutlivedItsStandIn(String rule) {
    var cluster = new HpcCluster(List.of("cpu"), List.of(100));
    var state = new LogState(cluster);
    state.start(state.submit(Jobset.NO_ESTIMATE, new int[] {50}, JobLabels.NONE));
    state.submit(HOUR, new int[] {100}, JobLabels.NONE);
    state.advanceTo(3 * HOUR); // An hour stood in, so it is now expected to end after four.
    state.submit(2 * HOUR, new int[] {10}, JobLabels.NONE);
    int fitsTheGap = state.submit(HOUR / 2, new int[] {10}, JobLabels.NONE);

    int action =
        LogRules.named(rule, cluster, new LogScale(1, 0), GuardSetting.AUTO)
            .policies()
            .get()
            .choose(state, new SplittableRandom(0));

    assertThat(state.jobStartedBy(action)).isEqualTo(fitsTheGap);
  }
}
