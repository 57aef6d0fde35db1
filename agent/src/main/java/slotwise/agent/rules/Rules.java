package slotwise.agent.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.agent.Policy;
import slotwise.agent.game.PaymentRule;
import slotwise.agent.game.Scheme;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.workload.Jobset;

/** The built-in rules by name, each with the settings that tuning chooses among. */
public final class Rules {
  /** The rules that decide from the state alone, so that a network can imitate them. */
  public static final List<String> MEMORYLESS =
      List.of(
          "random",
          "fcfs",
          "sjf",
          "packer",
          "tetris",
          "hold",
          "auction",
          "drf",
          "sjf-best-fit",
          "sjf-fastest");

  /** optim with each kind of payment. */
  public static final List<String> PAID_OPTIM = List.of("archer-tardos", "optim-vcg");

  public static final List<String> NAMES =
      Stream.of(
              MEMORYLESS,
              List.of(
                  "nash",
                  "nash-weighted",
                  "vcg",
                  "coop",
                  "optim",
                  "prop",
                  "second-price",
                  "vcg-match",
                  "diego"),
              PAID_OPTIM)
          .flatMap(List::stream)
          .toList();

  private static final double[] PACKING_WEIGHTS = {
    0, 0.001, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 1
  };
  private static final double[] LONG_JOB_QUANTILES = {0.4, 0.7, 0.9};
  private static final double[] QUIET_SHARES_OF_HORIZON = {
    0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.7
  };
  private static final double[] CROWD_SHARES_OF_SLOTS = {0.2, 0.4, 0.6, 0.8, 0.9, 1, 1.1};

  private Rules() {}

  /**
   * The rule's variants. Some settings depend on the sizes of the training jobs.
   *
   * @throws InputException if the rule is not defined on this cluster, or is past its limit
   */
  public static List<Variant<ClusterState>> variants(
      String name, ClusterSpec truth, List<Jobset> training, DiegoOptions diego) {
    ClusterSpec cluster = truth.reported();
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
      case "nash" -> only(() -> new NashBargaining(cluster, false));
      case "nash-weighted" -> only(() -> new NashBargaining(cluster, true));
      case "vcg" -> {
        Vcg.checkSize(cluster);
        yield only(() -> new Vcg(cluster));
      }
      case "auction" ->
          List.of(
              new Variant<>("the same order as smallest area first", () -> new Auction(cluster)));
      case "drf" -> only(() -> new DominantResourceFairness(cluster));
      case "sjf-best-fit" -> only(() -> new ShortestJobFirst(ShortestJobFirst.Placement.BEST_FIT));
      case "sjf-fastest" -> only(() -> new ShortestJobFirst(ShortestJobFirst.Placement.FASTEST));
      case "coop" -> routed(Scheme.COOP, cluster, training);
      case "optim" -> routed(Scheme.OPTIM, cluster, training);
      case "prop" -> routed(Scheme.PROP, cluster, training);
      case "archer-tardos" -> paid(name, PaymentRule.ARCHER_TARDOS, cluster, training);
      case "optim-vcg" -> paid(name, PaymentRule.VCG, cluster, training);
      case "second-price" -> only(() -> new SecondPrice(cluster));
      case "vcg-match" -> only(() -> new VcgMatch(cluster));
      case "diego" -> only(() -> new Diego(cluster, diego));
      default -> throw new IllegalArgumentException("No rule is named " + name);
    };
  }

  private static List<Variant<ClusterState>> only(Supplier<Policy<ClusterState>> policies) {
    return List.of(new Variant<>("", policies));
  }

  private static List<Variant<ClusterState>> routed(
      Scheme scheme, ClusterSpec cluster, List<Jobset> training) {
    var model = new QueueModel(cluster, training);
    double[] shares = model.shares(scheme);
    String settings =
        model.isOverloaded() && scheme != Scheme.PROP
            ? "splits as prop does, since the load is at or above capacity"
            : "";
    return List.of(new Variant<>(settings, () -> new Router(cluster, shares)));
  }

  private static List<Variant<ClusterState>> paid(
      String name, PaymentRule rule, ClusterSpec cluster, List<Jobset> training) {
    var model = new QueueModel(cluster, training);
    double[] shares = model.shares(Scheme.OPTIM);
    try {
      double[] payments = model.paymentsPerJob(rule);
      return only(() -> new PaidRouter(cluster, shares, rule, payments));
    } catch (InputException e) {
      throw new InputException(name + " cannot run here. " + e.getMessage());
    }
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
