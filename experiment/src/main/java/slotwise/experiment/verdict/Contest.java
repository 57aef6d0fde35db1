package slotwise.experiment.verdict;

import java.util.Optional;
import slotwise.eval.stats.Interval;
import slotwise.eval.stats.Outcome;
import slotwise.eval.waits.LongerWaits;

/**
 * One policy beside one rule, on the same jobs or requests.
 *
 * @param difference the 95% interval of the policy's score minus the rule's, if there is enough to
 *     tell
 * @param longerWaits the jobs that wait far longer under the policy, if any do
 * @param sentence the outcome in words
 */
public record Contest(
    String policy,
    String rule,
    Outcome outcome,
    Optional<Interval> difference,
    Optional<LongerWaits> longerWaits,
    String sentence) {}
