package slotwise.experiment.verdict;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.waits.LongerWaits;
import slotwise.eval.waits.QueueTrend;
import slotwise.experiment.result.Numbers;

/** Finds what a policy's mean score hides about who waits. */
record WaitCaveats(Comparison<?> comparison, Wording wording) {
  /** The contests are the policy's own, and the first is with the best rule. */
  List<Caveat> of(PolicyResult<?> policy, List<Contest> contests) {
    Optional<PolicyResult<?>> rule =
        contests.stream().findFirst().map(best -> comparison.of(best.rule()));
    return Stream.of(growth(policy, rule), lateStarts(policy, rule), longerWaits(contests))
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Caveat> growth(PolicyResult<?> policy, Optional<PolicyResult<?>> rule) {
    QueueTrend queue = policy.waits().queue();
    if (!queue.grows()) {
      return Optional.empty();
    }
    String sentence =
        "The queue keeps growing under %s, from %s %ss in the first fifth of the arrivals to %s in the last, so its score depends on when they stop."
            .formatted(
                policy.policy(),
                Numbers.significant(queue.first(), 2),
                wording.thing(),
                Numbers.significant(queue.last(), 2));
    String beside =
        rule.map(
                best ->
                    (best.waits().queue().grows()
                        ? " It grows under " + best.policy() + " too."
                        : " It does not grow steadily under " + best.policy() + "."))
            .orElse("");
    return Optional.of(new Caveat(policy.policy(), Caveat.Kind.QUEUE_GROWS, sentence + beside));
  }

  private static Optional<Caveat> lateStarts(
      PolicyResult<?> policy, Optional<PolicyResult<?>> rule) {
    double share = lateShare(policy);
    if (share <= 0.5) {
      return Optional.empty();
    }
    String beside =
        rule.map(
                best ->
                    ", against " + Numbers.percent(lateShare(best), 0) + " under " + best.policy())
            .orElse("");
    return Optional.of(
        new Caveat(
            policy.policy(),
            Caveat.Kind.LATE_STARTS,
            "Under %s, most long jobs started only after arrivals stopped: %s of those longer than the mean%s."
                .formatted(policy.policy(), Numbers.percent(share, 0), beside)));
  }

  private static double lateShare(PolicyResult<?> policy) {
    return policy.waits().longJobsStartedLate().orElse(0);
  }

  /** Speaks of the rule beside which one job loses most. The contests have the others. */
  private Optional<Caveat> longerWaits(List<Contest> contests) {
    return contests.stream()
        .filter(contest -> contest.longerWaits().isPresent())
        .max(Comparator.comparingDouble(contest -> timeLost(contest.longerWaits().orElseThrow())))
        .map(contest -> longerWaits(contest, contest.longerWaits().orElseThrow()));
  }

  private static double timeLost(LongerWaits waits) {
    return waits.worstWait() - waits.otherWait();
  }

  private Caveat longerWaits(Contest contest, LongerWaits waits) {
    String sentence =
        "Under %s, %s far longer than under %s, and %s far less. The worst off is %s, which waits %s against %s."
            .formatted(
                contest.policy(),
                Numbers.count(waits.jobs(), wording.thing())
                    + (waits.jobs() == 1 ? " waits" : " wait"),
                contest.rule(),
                waits.jobsFarShorter() == 0 ? "none" : Numbers.fixed(waits.jobsFarShorter(), 0),
                waits.worst(),
                wording.time().apply(waits.worstWait()),
                wording.time().apply(waits.otherWait()));
    return new Caveat(contest.policy(), Caveat.Kind.LONGER_WAITS, sentence);
  }
}
