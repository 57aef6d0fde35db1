package slotwise.experiment.verdict;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import slotwise.eval.stats.Outcome;

/**
 * What a comparison shows, in any environment. It judges every learned policy. If there is none, it
 * judges the best rule that was asked for by name, or else the best of all.
 *
 * @param leader the best of the policies that it judges
 * @param contests the leader's come first, and each policy's first is with the best other rule
 * @param caveats what the scores do not show
 */
public record Verdict(String leader, List<Contest> contests, List<Caveat> caveats) {
  /** How the leader stands to the best other rule. It is absent if no other rule ran. */
  public Optional<Outcome> outcome() {
    return contests.stream().findFirst().map(Contest::outcome);
  }

  /** The caveats of one kind. */
  public List<Caveat> caveats(Caveat.Kind kind) {
    return caveats.stream().filter(caveat -> caveat.kind() == kind).toList();
  }

  /** All of it in words, policy by policy. */
  public List<String> sentences() {
    Map<String, List<String>> byPolicy = new LinkedHashMap<>();
    BiConsumer<String, String> add =
        (policy, sentence) ->
            byPolicy.computeIfAbsent(policy, any -> new ArrayList<>()).add(sentence);
    contests.forEach(contest -> add.accept(contest.policy(), contest.sentence()));
    caveats.forEach(caveat -> add.accept(caveat.policy(), caveat.sentence()));
    return byPolicy.values().stream().flatMap(List::stream).toList();
  }
}
