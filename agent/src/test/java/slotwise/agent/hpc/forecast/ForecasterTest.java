package slotwise.agent.hpc.forecast;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import slotwise.agent.hpc.DeadlineGuard;
import slotwise.agent.hpc.GuardSetting;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueGroup;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

class ForecasterTest {
  private static final int HOUR = 3_600;

  private final LogState state = new LogState(new HpcCluster(List.of("cpu"), List.of(100)));

  /** Its jobs end in 10 seconds with this chance, and otherwise run until near their estimates. */
  private Forecaster forecaster(double crashChance, boolean resistsGaming) {
    float[] parameters = new float[Predictor.architectureOf(List.of(1)).parameters()];
    int biases = parameters.length - RunForecast.OUTPUTS;
    Arrays.fill(parameters, biases, parameters.length, -30);
    parameters[biases] = (float) Math.log(crashChance / (1 - crashChance));
    var forecaster =
        new Forecaster(state, Predictor.of(List.of(1), parameters).newNetwork(), resistsGaming);
    state.history().new Cursor(forecaster).catchUp(state.now());
    return forecaster;
  }

  private int submit(int user, int cpus, int estimate) {
    return state.submit(estimate, new int[] {cpus}, JobLabels.ofTenant(user));
  }

  private QueueGroup waiting(int job) {
    return state.job(state.history().slot(job));
  }

  @Test
  void fourQuartersOfALongJobWeighAsMuchAsTheWhole() {
    int whole = submit(1, 40, 10 * HOUR);
    int quarter = submit(2, 10, 10 * HOUR);
    IntStream.range(1, 4).forEach(part -> submit(2, 10, 10 * HOUR));

    forecaster(0.01, false);
    assertThat(waiting(quarter).leastWeight() / waiting(whole).leastWeight()).isEqualTo(0.25f);
    forecaster(0.01, true);
    assertThat(waiting(quarter).leastWeight() / waiting(whole).leastWeight()).isBetween(0.98f, 1f);
  }

  @Test
  void aLongJobIsNotUrgentBecauseHalfOfItsLikeEndAtOnce() {
    int longJob = submit(1, 10, 10 * HOUR);
    int shortJob = submit(1, 10, 600);

    assertThat(forecaster(0.5, false).forecast(longJob).urgency()).isGreaterThan(0.5f);
    assertThat(forecaster(0.5, true).forecast(longJob).urgency()).isLessThan(0.07f);
    assertThat(forecaster(0.5, true).forecast(shortJob).urgency()).isGreaterThan(0.5f);
  }

  @Test
  void onlyAJobThatIsLikelyToEndSoonMayUseUpTheOldestJobsHeadStart() {
    state.assumeLongestWait(10 * HOUR); // Any job may wait 11.5 hours.
    state.start(submit(1, 50, HOUR));
    submit(2, 100, 7 * HOUR);
    submit(3, 100, HOUR); // The oldest must start within 2.7 hours for the others' sake.
    int crossing = submit(4, 10, 8 * HOUR);
    int tooLong = submit(5, 10, 12 * HOUR);
    var guard = new DeadlineGuard(GuardSetting.AUTO, state, true);
    guard.update();
    var likelyToCrash = new Crossing(guard, forecaster(0.9, true));
    var likelyToRun = new Crossing(guard, forecaster(0.01, true));

    assertThat(guard.mayPass(waiting(crossing), state)).isFalse();
    assertThat(likelyToCrash.mayPass(waiting(crossing), state)).isTrue();
    assertThat(likelyToRun.mayPass(waiting(crossing), state)).isFalse();
    assertThat(likelyToCrash.mayPass(waiting(tooLong), state)).isFalse();
  }

  @Test
  void theGuardDoublesAStandInThatIsOutlivedButLeavesAUsersEstimate() {
    int without = submit(1, 40, Jobset.NO_ESTIMATE); // An hour stands in.
    int with = submit(2, 40, HOUR);
    state.start(without);
    state.start(with);
    submit(3, 100, HOUR);
    state.advanceTo(3 * HOUR);
    var guard = new DeadlineGuard(GuardSetting.AUTO, state, true);
    guard.update();

    assertThat(guard.earliest().secondsAway()).isEqualTo(HOUR);
    assertThat(state.history().expectedEnd(without)).isEqualTo(4 * HOUR);
    assertThat(state.history().expectedEnd(with)).isEqualTo(HOUR);
  }
}
