package slotwise.agent.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import slotwise.agent.Policy;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.workload.Jobset;

/** The built-in rules by name, each with the settings that tuning chooses among. */
public final class Rules {
  public static final List<String> NAMES =
      List.of("random", "fcfs", "sjf", "packer", "tetris", "hold");

  private static final double[] PACKING_WEIGHTS = {
    0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 1
  };
  private static final double[] LONG_JOB_QUANTILES = {0.4, 0.7, 0.9};
  private static final double[] QUIET_SHARES_OF_HORIZON = {
    0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7
  };
  private static final double[] CROWD_SHARES_OF_SLOTS = {0.2, 0.4, 0.6, 0.8, 0.9, 1, 1.1};

  private Rules() {}

  /** The rule's variants. Some settings depend on the sizes of the training jobs. */
  public static List<Variant<ClusterState>> variants(
      String name, ClusterSpec cluster, List<Jobset> training) {
    return switch (name) {
      case "random" -> only(RandomChoice::new);
      case "fcfs" -> only(FirstComeFirstServed::new);
      case "sjf" -> only(() -> new Tetris(0));
      case "packer" -> only(() -> new Tetris(1));
      case "tetris" ->
          Arrays.stream(PACKING_WEIGHTS)
              .mapToObj(
                  weight ->
                      new Variant<ClusterState>(
                          "packing weight " + weight, () -> new Tetris(weight)))
              .toList();
      case "hold" -> holdVariants(cluster, training);
      default -> throw new IllegalArgumentException("No rule is named " + name);
    };
  }

  private static List<Variant<ClusterState>> only(Supplier<Policy<ClusterState>> policies) {
    return List.of(new Variant<>("", policies));
  }

  private static List<Variant<ClusterState>> holdVariants(
      ClusterSpec cluster, List<Jobset> training) {
    List<Variant<ClusterState>> variants = new ArrayList<>();
    variants.add(new Variant<>("holds nothing back", () -> new Hold(0, 0, 0)));
    int[] durations =
        training.stream()
            .flatMapToInt(jobs -> IntStream.range(0, jobs.size()).map(jobs::duration))
            .sorted()
            .toArray();
    if (durations.length == 0) {
      return variants;
    }
    for (int longerThan :
        Arrays.stream(LONG_JOB_QUANTILES)
            .mapToInt(q -> durations[(int) (q * durations.length)])
            .distinct()
            .toArray()) {
      for (int quiet : shares(QUIET_SHARES_OF_HORIZON, cluster.horizon())) {
        for (int crowd : shares(CROWD_SHARES_OF_SLOTS, cluster.slots())) {
          String settings =
              "holds jobs longer than "
                  + longerThan
                  + " until "
                  + quiet
                  + " quiet ticks or "
                  + crowd
                  + " of them";
          variants.add(new Variant<>(settings, () -> new Hold(longerThan, quiet, crowd)));
        }
      }
    }
    return variants;
  }

  private static int[] shares(double[] shares, int whole) {
    return Arrays.stream(shares)
        .mapToInt(share -> (int) Math.max(1, Math.round(share * whole)))
        .distinct()
        .toArray();
  }
}
