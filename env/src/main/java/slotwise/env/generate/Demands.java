package slotwise.env.generate;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What generated jobs need. A resource may have a range of its own. Of the others, one is picked
 * evenly to be the job's dominant resource, as in DeepRM.
 *
 * @param own by the resource's index
 */
public record Demands(Range dominant, Range other, Map<Integer, Range> own) {
  public Demands {
    own = Collections.unmodifiableSortedMap(new TreeMap<>(own));
  }

  void draw(int[] demand, RandomGenerator random) {
    int sharing = demand.length - own.size();
    int untilDominant = sharing > 0 ? random.nextInt(sharing) : 0;
    for (int r = 0; r < demand.length; r++) {
      Range range = sharing == demand.length ? null : own.get(r);
      demand[r] = (range != null ? range : untilDominant-- == 0 ? dominant : other).draw(random);
    }
  }

  double mean(int resource, int resources) {
    Range range = own.get(resource);
    int sharing = resources - own.size();
    return range != null
        ? range.mean()
        : (dominant.mean() + (sharing - 1) * other.mean()) / sharing;
  }

  /** The largest demand of a job whose dominant resource is this one. */
  int[] largest(int dominantResource, int resources) {
    return IntStream.range(0, resources)
        .map(r -> own.getOrDefault(r, r == dominantResource ? dominant : other).max())
        .toArray();
  }

  String fingerprintText() {
    return "dominantDemand=%s, otherDemand=%s"
            .formatted(dominant.fingerprintText(), other.fingerprintText())
        + own.entrySet().stream()
            .map(range -> ", " + range.getKey() + "=" + range.getValue().fingerprintText())
            .collect(Collectors.joining());
  }
}
