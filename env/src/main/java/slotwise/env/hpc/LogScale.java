package slotwise.env.hpc;

/**
 * How a replay's numbers relate to the log's, for the rules whose formulas depend on units.
 *
 * @param unitsPerProcessor the units of the cluster's first resource in one CPU or GPU
 * @param start the time in the log from which submit times count
 */
public record LogScale(int unitsPerProcessor, long start) {}
