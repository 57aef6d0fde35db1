package slotwise.experiment.verdict;

import java.util.function.DoubleFunction;

/**
 * How a verdict speaks of one kind of environment.
 *
 * @param thing "job" or "request"
 * @param score writes a score, or a difference of two
 * @param time writes a wait with its unit
 */
public record Wording(String thing, DoubleFunction<String> score, DoubleFunction<String> time) {}
