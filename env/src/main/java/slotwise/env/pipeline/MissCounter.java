package slotwise.env.pipeline;

/**
 * Counts each miss once, as its deadline passes. A drop is counted then too, or a learner that
 * discounts the future would rather let a doomed request run late than drop it.
 */
final class MissCounter {
  private final BatchSchedule schedule;
  private final Requests requests;

  /** Each application's first request still to be judged. Its deadlines rise as its arrivals do. */
  private final int[] unjudged;

  private long nextDeadline = Long.MIN_VALUE;

  MissCounter(BatchSchedule schedule) {
    this.schedule = schedule;
    requests = schedule.requests();
    unjudged = new int[schedule.spec().applications().size()];
  }

  /** The misses with a deadline before this time that no earlier call counted. */
  int newMissesBefore(long time) {
    if (time <= nextDeadline) {
      return 0;
    }
    int misses = 0;
    nextDeadline = Long.MAX_VALUE;
    for (int application = 0; application < unjudged.length; application++) {
      int request = unjudged[application];
      for (; request < requests.size(); request++) {
        if (requests.application(request) == application) {
          long deadline = schedule.deadline(request);
          if (deadline >= time) {
            nextDeadline = Math.min(nextDeadline, deadline);
            break;
          }
          misses += schedule.missed(request) ? 1 : 0;
        }
      }
      unjudged[application] = request;
    }
    return misses;
  }
}
