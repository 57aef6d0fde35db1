package slotwise.agent.hpc;

import org.jspecify.annotations.Nullable;
import slotwise.env.hpc.EasyReservation;
import slotwise.env.hpc.LogState;
import slotwise.env.hpc.QueueGroup;
import slotwise.env.hpc.QueueSearch;

/**
 * Gives the oldest waiting job a deadline, and passes only the jobs whose estimates let it keep
 * that. Until then the policy is free, so it can drain the cluster for a wide job when that is
 * cheap.
 */
public final class DeadlineGuard implements QueueSearch.Filter {
  private final LogState state;
  private final Deadline deadline;
  private final @Nullable Overruns overruns;
  private final EasyReservation earliest = new EasyReservation();
  private final EasyReservation promised = new EasyReservation();
  private long allowedWait;
  private long waited;
  private long untilLongestWait;
  private long untilPromised;

  /**
   * With {@code correctsOverruns}, it revises the state's expected ends as {@link Overruns} says.
   */
  public DeadlineGuard(GuardSetting setting, LogState state, boolean correctsOverruns) {
    this.state = state;
    overruns = correctsOverruns ? new Overruns(state) : null;
    deadline =
        setting.equals(GuardSetting.AUTO)
            ? new FollowingDeadline(state)
            : new FixedDeadline(setting.hours(), state);
  }

  /** Prepares for a decision in a state in which a job waits. */
  public void update() {
    if (overruns != null) {
      overruns.correct();
    }
    int oldest = state.oldest();
    waited = state.now() - state.arrival(oldest);
    double longestWait = deadline.longestWait();
    allowedWait = deadline.allowedWait(longestWait);
    untilLongestWait = (long) longestWait - waited;
    earliest.makeFor(state, oldest);
    promised.makeFor(state, oldest, allowedWait - waited);
    untilPromised = promised.secondsAway();
    promised.tolerate(earliest.secondsAway() + deadline.slack(waited, allowedWait));
    promised.enforce(state);
  }

  /** Whether the oldest job has reached its deadline. */
  public boolean isDue() {
    return waited >= allowedWait;
  }

  @Override
  public boolean mayPass(QueueGroup group, LogState sameState) {
    return promised.mayPass(group, state);
  }

  /**
   * Whether one of the jobs might fit, and end by its estimate before any job's wait is too long.
   */
  public boolean mayEndInTime(QueueGroup jobs) {
    return jobs.leastEstimate() <= untilLongestWait
        && QueueSearch.Filter.FITS_NOW.mayPass(jobs, state);
  }

  /** The seconds until the start that the oldest job is promised. */
  public long untilPromised() {
    return untilPromised;
  }

  /** Whether the job's estimate would not let the oldest job keep its promised start. */
  public boolean isCrossedBy(int slot) {
    return promised.isDelayedBy(state.job(slot));
  }

  /** The seconds that the oldest job may wait in all. */
  public long allowedWait() {
    return allowedWait;
  }

  /** The oldest job's earliest start, by the estimates. */
  public EasyReservation earliest() {
    return earliest;
  }
}
