package slotwise.agent.rules;

import static slotwise.agent.rules.Variant.only;

import java.util.List;
import java.util.function.Function;
import slotwise.agent.rules.diego.Diego;
import slotwise.agent.rules.diego.DiegoOptions;
import slotwise.agent.rules.market.Auction;
import slotwise.agent.rules.market.DominantResourceFairness;
import slotwise.agent.rules.market.NashBargaining;
import slotwise.agent.rules.market.PaidRouter;
import slotwise.agent.rules.market.QueueModel;
import slotwise.agent.rules.market.Router;
import slotwise.agent.rules.market.SecondPrice;
import slotwise.agent.rules.market.Vcg;
import slotwise.agent.rules.market.VcgMatch;
import slotwise.agent.rules.market.game.PaymentRule;
import slotwise.agent.rules.market.game.Scheme;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.objective.DeadlineMisses;
import slotwise.env.objective.Objectives;
import slotwise.env.objective.Percentile;
import slotwise.env.workload.Jobset;

/** The built-in rules for clusters. To add one, add an entry to the table. */
public final class Rules {
  private enum Kind {
    /** Decides from the state alone, so that a network can imitate it. */
    MEMORYLESS,
    /** Remembers earlier decisions, which a network cannot see. */
    STATEFUL,
    /** Is optim with payments, which are not defined on every cluster. */
    PAID_OPTIM
  }

  /** What a rule is built from. The cluster is as its machines report it. */
  private record Inputs(
      String name, ClusterSpec cluster, List<Jobset> training, DiegoOptions diego) {}

  private record Entry(
      String name,
      Kind kind,
      String description,
      Function<Inputs, List<Variant<ClusterState>>> variants) {}

  /** Its settings follow from the objective, and are tuned on a {@link UrgentFitGrid}. */
  public static final String URGENT_FIT = "urgent-fit";

  private static final List<Entry> TABLE =
      List.of(
          new Entry(
              "random",
              Kind.MEMORYLESS,
              "Picks a waiting job, or none, at random.",
              in -> only(RandomChoice::new)),
          new Entry(
              "fcfs",
              Kind.MEMORYLESS,
              "Starts jobs in order of arrival, and lets none pass a job that does not fit.",
              in -> only(FirstComeFirstServed::new)),
          new Entry(
              "sjf",
              Kind.MEMORYLESS,
              "Starts the shortest job that fits.",
              in -> only(() -> new Tetris(0))),
          new Entry(
              "packer",
              Kind.MEMORYLESS,
              "Starts the job whose demands best match the free resources.",
              in -> only(() -> new Tetris(1))),
          new Entry(
              "tetris",
              Kind.MEMORYLESS,
              "Starts the job with the best tuned mix of being short and packing well.",
              in -> Tetris.variants()),
          new Entry(
              "tight-fit",
              Kind.MEMORYLESS,
              "Starts the job and machine with the best tuned mix of being short and leaving little room.",
              in -> TightFit.variants(in.training)),
          new Entry(
              "tight-fit-reserve",
              Kind.MEMORYLESS,
              "Works as tight-fit does, and reserves later starts whenever that frees a slot for the backlog.",
              in -> ReserveWhenFull.variants(TightFit.variants(in.training))),
          new Entry(
              "hold",
              Kind.MEMORYLESS,
              "Starts small, short jobs first, and delays long ones until arrivals pause or many wait.",
              in -> Hold.variants(in.cluster, in.training)),
          new Entry(
              "wsjf",
              Kind.MEMORYLESS,
              "Starts the job with the most weight for its run time (weighted shortest job first).",
              in -> only(CustomaryRules::weightedShortestFirst)),
          new Entry(
              "edf",
              Kind.MEMORYLESS,
              "Starts the job with the earliest deadline.",
              in -> only(CustomaryRules::earliestDeadlineFirst)),
          new Entry(
              "hrrn",
              Kind.MEMORYLESS,
              "Starts the job that has waited longest for its run time (highest response ratio next).",
              in -> only(CustomaryRules::highestResponseRatioNext)),
          new Entry(
              URGENT_FIT,
              Kind.MEMORYLESS,
              "Works as tight-fit does, but favours the jobs with the most at stake under the objective, and keeps room for them.",
              in -> untuned(UrgentFitGrid.of(in.cluster, List.of(), in.training))),
          new Entry(
              "auction",
              Kind.MEMORYLESS,
              "Sells each start by second-price auction, in which small, short jobs bid the most.",
              in ->
                  List.of(
                      new Variant<>(
                          "the same order as smallest area first", () -> new Auction(in.cluster)))),
          new Entry(
              "drf",
              Kind.MEMORYLESS,
              "Serves the tenant that holds the smallest share of the cluster (dominant resource fairness).",
              in -> only(() -> new DominantResourceFairness(in.cluster))),
          new Entry(
              "sjf-best-fit",
              Kind.MEMORYLESS,
              "Starts the shortest job on the machine that it leaves with the least room.",
              in -> only(() -> new ShortestJobFirst(ShortestJobFirst.Placement.BEST_FIT))),
          new Entry(
              "sjf-fastest",
              Kind.MEMORYLESS,
              "Starts the shortest job on the fastest machine that has room for it.",
              in -> only(() -> new ShortestJobFirst(ShortestJobFirst.Placement.FASTEST))),
          new Entry(
              "nash",
              Kind.STATEFUL,
              "Shares the free resources by Nash bargaining, and starts the jobs with the largest shares.",
              in -> only(() -> new NashBargaining(in.cluster, false))),
          new Entry(
              "nash-weighted",
              Kind.STATEFUL,
              "Works as nash does, but gives shorter jobs more bargaining power.",
              in -> only(() -> new NashBargaining(in.cluster, true))),
          new Entry(
              "vcg",
              Kind.STATEFUL,
              "Starts the set of jobs that saves the most slowdown, and charges each what it costs the others.",
              in -> only(Vcg.policies(in.cluster))),
          new Entry(
              "coop",
              Kind.STATEFUL,
              "Sends each machine a fixed share of the jobs, chosen to give equal response times.",
              in -> routed(Scheme.COOP, in)),
          new Entry(
              "optim",
              Kind.STATEFUL,
              "Sends each machine a fixed share of the jobs, chosen for the least mean response time.",
              in -> routed(Scheme.OPTIM, in)),
          new Entry(
              "prop",
              Kind.STATEFUL,
              "Sends each machine a share of the jobs in proportion to how many it can serve.",
              in -> routed(Scheme.PROP, in)),
          new Entry(
              "second-price",
              Kind.STATEFUL,
              "Gives each job to the machine that would finish it first, and pays it the second-best bid.",
              in -> only(() -> new SecondPrice(in.cluster))),
          new Entry(
              "vcg-match",
              Kind.STATEFUL,
              "Matches jobs to machines to save the most slowdown, and charges each what it costs the others.",
              in -> only(() -> new VcgMatch(in.cluster))),
          new Entry(
              "diego",
              Kind.STATEFUL,
              "Spreads jobs over zones and lightly used machines, as Cloud Foundry's scheduler does.",
              in -> only(() -> new Diego(in.cluster, in.diego))),
          new Entry(
              "archer-tardos",
              Kind.PAID_OPTIM,
              "Routes as optim does, and pays machines for their busy time so that none gains by lying.",
              in -> paid(PaymentRule.ARCHER_TARDOS, in)),
          new Entry(
              "optim-vcg",
              Kind.PAID_OPTIM,
              "Routes as optim does, and pays each machine by the delay that it saves the others.",
              in -> paid(PaymentRule.VCG, in)));

  public static final List<String> NAMES = TABLE.stream().map(Entry::name).toList();

  /** The rules that decide from the state alone, so that a network can imitate them. */
  public static final List<String> MEMORYLESS = namesOf(Kind.MEMORYLESS);

  /** The rule optim with each kind of payment. */
  public static final List<String> PAID_OPTIM = namesOf(Kind.PAID_OPTIM);

  /** The rules that suit a limit on waits. */
  public static final List<String> FOR_WAIT_LIMIT = List.of("fcfs", URGENT_FIT);

  private Rules() {}

  /**
   * The customary rule of a built-in objective, and the tuned one. A plain objective needs neither.
   */
  public static List<String> madeFor(Objective objective) {
    if (Objectives.isPlain(objective)) {
      return List.of();
    }
    String customary =
        objective instanceof Percentile
            ? "hrrn"
            : objective instanceof DeadlineMisses ? "edf" : "wsjf";
    return List.of(customary, URGENT_FIT);
  }

  public static List<RuleInfo> describe() {
    return TABLE.stream().map(rule -> new RuleInfo(rule.name, rule.description)).toList();
  }

  /**
   * The settings of a rule that tuning chooses among. Some depend on the sizes of the training
   * jobs.
   *
   * @throws InputException if the rule is not defined on this cluster, or is past its limit
   */
  public static List<Variant<ClusterState>> variants(
      String name, ClusterSpec truth, List<Jobset> training, DiegoOptions diego) {
    if (!NAMES.contains(name)) {
      throw new IllegalArgumentException("No rule is named " + name);
    }
    return TABLE
        .get(NAMES.indexOf(name))
        .variants
        .apply(new Inputs(name, truth.reported(), training, diego));
  }

  private static List<Variant<ClusterState>> untuned(VariantGrid<ClusterState> grid) {
    return List.of(grid.variantAt().apply(grid.start()));
  }

  private static List<String> namesOf(Kind kind) {
    return TABLE.stream().filter(rule -> rule.kind == kind).map(Entry::name).toList();
  }

  private static List<Variant<ClusterState>> routed(Scheme scheme, Inputs in) {
    var model = new QueueModel(in.cluster, in.training);
    double[] shares = model.shares(scheme);
    String settings =
        model.isOverloaded() && scheme != Scheme.PROP
            ? "splits as prop does, since the load is at or above capacity"
            : "";
    return List.of(new Variant<>(settings, () -> new Router(in.cluster, shares)));
  }

  private static List<Variant<ClusterState>> paid(PaymentRule rule, Inputs in) {
    var model = new QueueModel(in.cluster, in.training);
    double[] shares = model.shares(Scheme.OPTIM);
    try {
      double[] payments = model.paymentsPerJob(rule);
      return only(() -> new PaidRouter(in.cluster, shares, rule, payments));
    } catch (InputException e) {
      throw new InputException(in.name + " cannot run here. " + e.getMessage());
    }
  }
}
