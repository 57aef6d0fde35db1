package slotwise.eval.optimum;

import slotwise.env.cluster.Schedule;

/**
 * What the solver made of one jobset.
 *
 * @param best the cheapest schedule known
 * @param lowerBound no schedule's total cost is below it
 * @param proved whether the search ended, so that the two meet
 */
record Solution(Schedule best, double lowerBound, boolean proved) {}
