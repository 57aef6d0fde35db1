package slotwise.agent.rules;

import java.util.List;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Timeline;
import slotwise.env.objective.Stake;
import slotwise.env.objective.UrgentJobs;

/**
 * Tight-fit for an objective with more at stake than plain slowdown. A job's priority is its
 * tight-fit score, plus its urgency, less the harm that it does to the most urgent of the others.
 */
final class UrgentFit implements Policy<ClusterState> {
  /**
   * How one stake is served.
   *
   * @param urgency the weight of the job's own urgency
   * @param harm the weight of the harm to others
   * @param holdsAbove a job waits if its harm is more than this times its own urgency plus 1
   * @param reservesAbove a job that is more urgent than this, and has no room, gets a reservation
   */
  record Term(Stake stake, double urgency, double harm, double holdsAbove, double reservesAbove) {}

  private final TightFit fit;
  private final Hold hold;
  private final double releasesAbove;
  private int longestNow;
  private final Term[] terms;
  private final boolean mayReserve;
  private final UrgentJobs[] urgent;
  private final IndexRule starts =
      new IndexRule() {
        @Override
        protected double priority(ClusterState state, int slot, int machine) {
          if (state.duration(slot) > longestNow && !isReleased(state, slot)) {
            return HELD;
          }
          double priority = fit.priority(state, slot, machine);
          for (int i = 0; i < terms.length; i++) {
            priority += priorityUnder(terms[i], urgent[i], state, slot, machine);
          }
          return priority;
        }
      };

  /**
   * A long job that {@code hold} would keep back still starts if it is more urgent than {@code
   * releasesAbove}.
   */
  UrgentFit(TightFit fit, Hold hold, double releasesAbove, List<Term> terms) {
    this.hold = hold;
    this.releasesAbove = releasesAbove;
    this.fit = fit;
    mayReserve = terms.stream().anyMatch(term -> Double.isFinite(term.reservesAbove));
    this.terms = terms.toArray(Term[]::new);
    urgent = terms.stream().map(term -> new UrgentJobs(term.stake)).toArray(UrgentJobs[]::new);
  }

  @Override
  public int choose(ClusterState state, RandomGenerator random) {
    if (!mayReserve && !anyFits(state)) {
      return Environment.MOVE_ON;
    }
    for (UrgentJobs jobs : urgent) {
      jobs.find(state);
    }
    longestNow = hold.longestToStart(state);
    int action = starts.choose(state, random);
    // A limit on waits is the last stake, and comes before any other.
    for (int i = terms.length - 1; i >= 0; i--) {
      int reservation = reservation(terms[i], urgent[i], state, action);
      if (reservation != Environment.MOVE_ON) {
        return reservation;
      }
    }
    return action;
  }

  private boolean isReleased(ClusterState state, int slot) {
    for (Term term : terms) {
      if (term.stake.urgency(state, slot) > releasesAbove) {
        return true;
      }
    }
    return false;
  }

  private static boolean anyFits(ClusterState state) {
    for (int i = 0; i < state.filledSlots(); i++) {
      if (state.fitsSomewhere(state.filledSlot(i))) {
        return true;
      }
    }
    return false;
  }

  /** For the most urgent job that has no room now, if that is more urgent than the next start. */
  private static int reservation(Term term, UrgentJobs urgent, ClusterState state, int next) {
    Stake stake = term.stake;
    double least =
        Math.max(
            term.reservesAbove,
            next == Environment.MOVE_ON ? 0 : stake.urgency(state, state.slotOf(next)));
    for (int job = 0;
        job < urgent.size() && stake.urgency(state, urgent.slot(job)) > least;
        job++) {
      int slot = urgent.slot(job);
      long start = urgent.start(job);
      if (start != Timeline.NEVER
          && start > state.now()
          && gains(stake, state, slot, urgent.machine(job), start)) {
        return state.action(slot, urgent.machine(job));
      }
    }
    return Environment.MOVE_ON;
  }

  private static double priorityUnder(
      Term term, UrgentJobs urgent, ClusterState state, int slot, int machine) {
    double own =
        gains(term.stake, state, slot, machine, state.now()) ? term.stake.urgency(state, slot) : 0;
    double harm = urgent.harm(state, slot, machine, state.now());
    boolean mayHold =
        state.filledSlots() < state.slots() && state.timeline(machine).busyUntil() > state.now();
    return mayHold && harm > term.holdsAbove * (1 + own)
        ? IndexRule.HELD
        : term.urgency * own - term.harm * harm;
  }

  /** Whether starting there and then is any better for the job than starting much later. */
  private static boolean gains(Stake stake, ClusterState state, int slot, int machine, long start) {
    return stake.loss(state, slot, machine, start, start + Integer.MAX_VALUE) > 0;
  }
}
