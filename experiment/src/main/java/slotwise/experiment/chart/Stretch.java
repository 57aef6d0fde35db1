package slotwise.experiment.chart;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Consecutive jobs or requests of one test episode, few enough to replay.
 *
 * @param to the index after its last one
 */
public record Stretch(int episode, int from, int to) {
  private static final int LONGEST = 150;

  /** A replay runs its episode again from the start, so this bounds the work. */
  private static final int SEARCHED = 20_000;

  /** No stretch reaches past this many jobs or requests of the test. */
  public static final int REACH = SEARCHED + LONGEST;

  /** The typical stretch by the lead's gain over the next policy, from each one's cost in it. */
  public static Stretch typical(
      int[] sizes, FeaturedPolicies featured, ToDoubleBiFunction<String, Stretch> cost) {
    List<String> policies = featured.replayed();
    String rival = policies.get(Math.min(1, policies.size() - 1));
    return typical(
        sizes, one -> cost.applyAsDouble(rival, one) - cost.applyAsDouble(featured.lead(), one));
  }

  /**
   * A typical stretch, not the lead's best: the one with the median gain, of those in which the
   * gain is not zero. Where there is none, it is the first.
   *
   * @param sizes how many jobs or requests each episode has
   */
  public static Stretch typical(int[] sizes, ToDoubleFunction<Stretch> gain) {
    List<Stretch> all = firstStretches(sizes);
    List<Stretch> differing =
        all.stream()
            .map(stretch -> Map.entry(stretch, gain.applyAsDouble(stretch)))
            .filter(scored -> scored.getValue() != 0)
            .sorted(Map.Entry.comparingByValue())
            .map(Map.Entry::getKey)
            .toList();
    return differing.isEmpty() ? all.get(0) : differing.get((differing.size() - 1) / 2);
  }

  /** Tells a reader how {@link #typical} chose, for "jobs" or "requests". */
  public static String rule(String things, FeaturedPolicies featured) {
    List<String> followed = featured.followed();
    return followed.size() == 1
        ? "It is the start of the test."
        : featured.shown(
            String.format(
                Locale.ROOT,
                "Chosen as typical: the test's first %,d %s are cut into stretches of at most %d, or whole episodes. Of those in which %s and %s differ, this has the median gain. If none differ, it is the first.",
                SEARCHED,
                things,
                LONGEST,
                followed.get(0),
                followed.get(1)));
  }

  public IntStream indices() {
    return IntStream.range(from, to);
  }

  private static List<Stretch> firstStretches(int[] sizes) {
    List<Stretch> stretches = new ArrayList<>();
    int seen = 0;
    for (int episode = 0; episode < sizes.length; episode++) {
      long size = sizes[episode];
      long parts = (size + LONGEST - 1) / LONGEST;
      for (long part = 0; part < parts && seen < SEARCHED; part++) {
        var stretch =
            new Stretch(episode, (int) (size * part / parts), (int) (size * (part + 1) / parts));
        stretches.add(stretch);
        seen += stretch.to - stretch.from;
      }
    }
    return stretches;
  }
}
