package slotwise.train;

import org.jspecify.annotations.Nullable;
import slotwise.agent.network.Selection;

/**
 * How a network did on the validation workloads, and when. Checkpoints store the component names.
 *
 * @param score the mean objective per job, acting by the selection
 * @param unproven true if the network may not be the best, since it does not surely beat the first
 *     one; otherwise absent
 */
public record ValidationResult(
    int iteration,
    long steps,
    double seconds,
    Selection selection,
    double score,
    @Nullable Boolean unproven) {}
