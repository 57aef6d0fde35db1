package slotwise.eval;

import java.util.Optional;
import java.util.OptionalDouble;
import slotwise.eval.stats.Interval;
import slotwise.eval.waits.JobWaits;

/**
 * One policy's results in a {@link Comparison}. An interval is absent where there are too few jobs
 * to tell.
 *
 * @param learned whether it is a network, and not a rule
 * @param settings what tuning chose for a rule, or how a network acts
 * @param score its mean cost for a job or request, so lower is better
 * @param interval the score's 95% interval
 * @param minusBest its score minus the best rule's, if there was a rule
 * @param versusBest the 95% interval of that, paired on the same jobs or requests
 * @param waits how long each job waited, and whether the queue grew
 */
public record PolicyResult<M>(
    String policy,
    boolean learned,
    String settings,
    double score,
    Optional<Interval> interval,
    OptionalDouble minusBest,
    Optional<Interval> versusBest,
    JobWaits waits,
    M metrics) {}
