package slotwise.experiment.verdict;

import java.util.List;
import slotwise.eval.PolicyResult;
import slotwise.eval.stats.Interval;
import slotwise.experiment.config.Key;
import slotwise.experiment.result.Columns;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Json;

/** A verdict as JSON and CSV give it. */
public final class VerdictData {
  private VerdictData() {}

  /** Adds each policy's outcome against the best other rule, and how its queue behaved. */
  public static <M> void addColumns(Columns<PolicyResult<M>> columns, Verdict verdict) {
    columns.add(
        "outcome",
        result ->
            verdict.contests().stream()
                .filter(contest -> contest.policy().equals(result.policy()))
                .findFirst()
                .map(contest -> Key.nameOf(contest.outcome())));
    columns.add("queueGrows", result -> result.waits().queue().grows());
    columns.add("firstQueue", result -> result.waits().queue().first());
    columns.add("lastQueue", result -> result.waits().queue().last());
    columns.add("longJobsStartedLate", result -> result.waits().longJobsStartedLate());
  }

  /** The fields that every environment's JSON has. */
  public static Fields of(Verdict verdict, List<String> conclusions) {
    return new Fields()
        .with("leadingPolicy", verdict.leader())
        .with("outcome", verdict.outcome().map(Key::nameOf))
        .with("contests", verdict.contests().stream().map(VerdictData::of).toList())
        .with("caveats", verdict.caveats().stream().map(VerdictData::of).toList())
        .with("verdict", conclusions);
  }

  private static Fields of(Contest contest) {
    return new Fields()
        .with("policy", contest.policy())
        .with("rule", contest.rule())
        .with("outcome", Key.nameOf(contest.outcome()))
        .with("differenceLow", contest.difference().map(Interval::low))
        .with("differenceHigh", contest.difference().map(Interval::high))
        .with("longerWaits", contest.longerWaits().map(Json::fieldsOf));
  }

  private static Fields of(Caveat caveat) {
    return new Fields()
        .with("policy", caveat.policy())
        .with("kind", Key.nameOf(caveat.kind()))
        .with("sentence", caveat.sentence());
  }
}
