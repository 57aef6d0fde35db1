package slotwise.agent.rules;

import java.util.List;
import java.util.function.Function;

/**
 * The settings of a rule that has too many to try them all. Each point picks one step along each
 * axis.
 *
 * @param steps how many steps each axis has
 * @param start the point that a search begins at
 */
public record VariantGrid<S>(
    List<Integer> steps, List<Integer> start, Function<List<Integer>, Variant<S>> variantAt) {}
