package slotwise.experiment.jobs;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import slotwise.env.workload.Jobset;

/** Jobs' durations in few enough classes for a bar chart. */
public final class LengthClasses {
  private static final int MOST_CLASSES = 10;
  private static final int[] LOG_ENDS = {60, 600, 3_600, 14_400, 86_400, Integer.MAX_VALUE};
  private static final List<String> LOG_NAMES =
      List.of("up to 1 min", "to 10 min", "to 1 h", "to 4 h", "to 1 day", "longer");

  private final boolean inSeconds;
  private final int[] ends; // The longest duration of each class.
  private final List<String> names;

  public LengthClasses(List<Jobset> jobsets, boolean inSeconds) {
    this.inSeconds = inSeconds;
    if (inSeconds) {
      ends = LOG_ENDS;
      names = LOG_NAMES;
      return;
    }
    int[] durations =
        jobsets.stream()
            .flatMapToInt(jobs -> IntStream.range(0, jobs.size()).map(jobs::duration))
            .distinct()
            .sorted()
            .toArray();
    int classes = Math.min(MOST_CLASSES, durations.length);
    IntUnaryOperator first = at -> at * durations.length / classes;
    ends = IntStream.range(0, classes).map(at -> durations[first.applyAsInt(at + 1) - 1]).toArray();
    names =
        IntStream.range(0, classes)
            .mapToObj(at -> range(durations[first.applyAsInt(at)], ends[at]))
            .toList();
  }

  String label() {
    return inSeconds ? "run time" : "duration in ticks";
  }

  public List<String> names() {
    return names;
  }

  public int classOf(int duration) {
    int found = Arrays.binarySearch(ends, duration);
    return found >= 0 ? found : -found - 1;
  }

  private static String range(int shortest, int longest) {
    return shortest == longest ? Integer.toString(shortest) : shortest + " to " + longest;
  }
}
