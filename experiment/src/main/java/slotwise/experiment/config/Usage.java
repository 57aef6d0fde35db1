package slotwise.experiment.config;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a config is about to be used for.
 *
 * @param runsRule whether the rule of this name is run
 * @param savedNetworks the network type of each saved policy that is run
 * @param runsFeatures whether any of those needs a user's features
 */
public record Usage(
    Task task, Predicate<String> runsRule, List<String> savedNetworks, boolean runsFeatures) {
  /** Only reads the workload file. */
  public static final Usage INSPECTION = new Usage(Task.INSPECT, rule -> false, List.of(), false);

  /** Uses all that can be used of a config: it trains, and compares with every rule. */
  static final Usage FULL = new Usage(Task.TRAIN, rule -> true, List.of(), false);

  /** The work that is asked for. */
  public enum Task {
    TRAIN,
    EVALUATE,
    INSPECT
  }

  public static Usage training(List<String> baselines) {
    return new Usage(Task.TRAIN, baselines::contains, List.of(), false);
  }

  public boolean trains() {
    return task == Task.TRAIN;
  }

  public boolean runsAny(String... rules) {
    return Stream.of(rules).anyMatch(runsRule);
  }
}
