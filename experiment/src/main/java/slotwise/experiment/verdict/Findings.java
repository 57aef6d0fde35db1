package slotwise.experiment.verdict;

import java.util.List;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Table;

/**
 * What a comparison found, in the tables and sentences of its environment.
 *
 * @param summary all of it, as the command line prints it
 * @param notes what a reader must know to trust the figures
 * @param conclusions the verdict's sentences, and then any that the environment adds
 */
public record Findings(
    Summary summary,
    List<Table> tables,
    List<String> notes,
    Verdict verdict,
    List<String> conclusions) {}
