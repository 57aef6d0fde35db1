package slotwise.experiment.result;

import java.util.List;

/**
 * What a comparison found, in the tables and sentences of its environment.
 *
 * @param summary all of it, as the command line prints it
 * @param notes what a reader must know to trust the figures
 * @param verdict how each learned policy did; it is empty unless one met a rule
 */
public record Findings(
    Summary summary, List<Table> tables, List<String> notes, List<String> verdict) {}
