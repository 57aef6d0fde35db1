package slotwise.agent.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.workload.Jobset;

/**
 * Keeps long jobs back until arrivals pause or they crowd the slots, and otherwise starts the
 * smallest duration squared times total demand.
 */
public final class Hold extends IndexRule {
  private static final double[] LONG_JOB_QUANTILES = {0.4, 0.7, 0.9};
  private static final double[] QUIET_SHARES_OF_HORIZON = {
    0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7
  };
  private static final double[] CROWD_SHARES_OF_SLOTS = {0.2, 0.4, 0.6, 0.8, 0.9, 1, 1.1};

  private final int longerThan;
  private final int quietTicks;
  private final int crowd;

  /** Jobs longer than {@code longerThan} wait for that many quiet ticks, or for a crowd of them. */
  public Hold(int longerThan, int quietTicks, int crowd) {
    this.longerThan = longerThan;
    this.quietTicks = quietTicks;
    this.crowd = crowd;
  }

  @Override
  boolean seesOnlyItsMachine() {
    return true;
  }

  @Override
  int longestToStart(ClusterState state) {
    return holdsLongJobs(state) ? longerThan : Integer.MAX_VALUE;
  }

  @Override
  protected double priority(ClusterState state, int slot, int machine) {

    double demand = 0;
    for (int r = 0; r < state.resources(); r++) {
      demand += state.inCommonUnits(state.demand(slot, r), r);
    }
    double ticks = state.runTicks(slot, machine);
    return -ticks * ticks * demand;
  }

  private boolean holdsLongJobs(ClusterState state) {
    if (state.ticksSinceArrival() >= quietTicks || !state.mayHold()) {
      return false;
    }
    int longJobs = 0;
    for (int i = 0; i < state.filledSlots(); i++) {
      longJobs += state.duration(state.filledSlot(i)) > longerThan ? 1 : 0;
    }
    return longJobs < crowd;
  }

  /** The settings to tune, scaled to the cluster and to the durations of the training jobs. */
  static List<Variant<ClusterState>> variants(ClusterSpec cluster, List<Jobset> training) {
    List<Variant<ClusterState>> variants = new ArrayList<>();
    variants.add(new Variant<>("holds nothing back", () -> new Hold(0, 0, 0)));
    int[] durations = sortedDurations(training);
    if (durations.length == 0) {
      return variants;
    }
    for (int longerThan :
        Arrays.stream(LONG_JOB_QUANTILES)
            .mapToInt(q -> durations[(int) (q * durations.length)])
            .distinct()
            .toArray()) {
      for (int quiet : shares(QUIET_SHARES_OF_HORIZON, cluster.horizon())) {
        for (int crowd : shares(CROWD_SHARES_OF_SLOTS, cluster.slots())) {
          variants.add(
              new Variant<>(
                  new Hold(longerThan, quiet, crowd).inWords(),
                  () -> new Hold(longerThan, quiet, crowd)));
        }
      }
    }
    return variants;
  }

  String inWords() {
    return "holds jobs longer than %d until %d quiet ticks or %d of them"
        .formatted(longerThan, quietTicks, crowd);
  }

  static int[] sortedDurations(List<Jobset> training) {
    return training.stream()
        .flatMapToInt(jobs -> IntStream.range(0, jobs.size()).map(jobs::duration))
        .sorted()
        .toArray();
  }

  private static int[] shares(double[] shares, int whole) {
    return Arrays.stream(shares)
        .mapToInt(share -> (int) Math.max(1, Math.round(share * whole)))
        .distinct()
        .toArray();
  }
}
