package slotwise.train;

import slotwise.agent.network.Selection;

/**
 * How a network did on the validation workloads, and when. Checkpoints store the component names.
 *
 * @param score the mean objective per job, acting by the selection
 */
public record ValidationResult(
    int iteration, long steps, double seconds, Selection selection, double score) {}
