package slotwise.eval.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

class FairnessTest {
  @Test
  void indicesOfAHandWorkedSchedule() {
    var jobs = new Jobset.Builder("hand", 1);
    IntStream.range(0, 3).forEach(unused -> jobs.add(0, 2, 1));
    jobs.label(2, JobLabels.ofTenant(5));
    var schedule =
        new Schedule(jobs.build(), new int[] {0, 3, 3}, new long[] {0, 0, 4}, new long[] {2, 2, 6});
    // The tenants' slowdowns are 1 and 3, and the machines' completion times 2 and 4.
    assertThat(Fairness.ofTenants(List.of(schedule))).isCloseTo(16 / 20.0, within(1e-12));
    assertThat(Fairness.ofMachines(List.of(schedule))).isCloseTo(36 / 40.0, within(1e-12));
  }
}
