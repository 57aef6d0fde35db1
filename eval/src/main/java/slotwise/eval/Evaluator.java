package slotwise.eval;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import slotwise.agent.Policy;
import slotwise.agent.rules.Rules;
import slotwise.agent.rules.Variant;
import slotwise.agent.rules.diego.DiegoOptions;
import slotwise.agent.rules.market.Ledger;
import slotwise.agent.rules.market.Mechanism;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.JobSimulator;
import slotwise.env.cluster.Misreport;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.eval.Comparison.Result;

/** Runs policies on the same jobsets, checks every schedule, and compares them. */
public final class Evaluator {
  private static final int TASKS_PER_WORKER = 4;
  private static final int JOBS_IN_PLAY =
      2_000_000; // Bounds the memory of policies played together.
  private static final int STEADY_HORIZONS = 50;

  private final Cluster cluster;
  private final Objective objective;
  private final Workers workers;

  /** There is a ledger for each schedule, or none. */
  private record Played(List<Schedule> schedules, List<Ledger> ledgers) {}

  public Evaluator(Cluster cluster, Objective objective, Workers workers) {
    this.cluster = cluster;
    this.objective = objective;
    this.workers = workers;
  }

  /** A built-in rule, tuned on training workloads. */
  public Contender<ClusterState> tunedRule(String name, List<Jobset> training, DiegoOptions diego) {
    Variant<ClusterState> best =
        Tuner.best(
            Rules.variants(name, (ClusterSpec) cluster, training, diego),
            training.stream().map(this::enoughOf).toList(),
            this::newSimulator,
            workers);
    return new Contender<>(
        name,
        false,
        best.settings(),
        best.policies(),
        misreport().isEmpty()
            ? best.policies()
            : honest().tunedRule(name, training, diego).policies());
  }

  /**
   * Every setting of a rule plays the first jobset, so a very long one is cut once it is steady.
   */
  private Jobset enoughOf(Jobset jobs) {
    int end = Tuner.JOBS;
    while (end < jobs.size()
        && jobs.arrival(end) - jobs.arrival(0)
            < STEADY_HORIZONS * (long) ((ClusterSpec) cluster).horizon()) {
      end++;
    }
    return end < jobs.size() ? jobs.slice(0, end) : jobs;
  }

  /** Each contender's schedules are passed to {@code onSchedules} with its name, and not kept. */
  public Comparison compare(
      List<Contender<ClusterState>> contenders,
      List<Jobset> jobsets,
      BiConsumer<String, List<Schedule>> onSchedules) {
    var groups = new Groups(jobsets.stream().mapToInt(Jobset::size));
    List<Result> results = new ArrayList<>();
    List<Ranking.ScaledCosts> scores = new ArrayList<>();
    Deque<Played> ahead = new ArrayDeque<>();
    for (Contender<ClusterState> contender : contenders) {
      if (ahead.isEmpty()) {
        ahead.addAll(playFirst(contenders.subList(results.size(), contenders.size()), jobsets));
      }
      Played played = ahead.remove();
      List<Schedule> schedules = played.schedules();
      onSchedules.accept(contender.name(), schedules);
      double[] costs = Metrics.perJob(schedules, (schedule, job) -> schedule.cost(job, objective));
      Metrics metrics = Metrics.of(schedules, cluster);
      Optional<LieEffect> lie =
          misreport()
              .map(
                  misreport ->
                      new LieEffect(
                          outcome(misreport, honest().play(contender.ifHonest(), jobsets)),
                          outcome(misreport, played)));
      results.add(
          new Result(
              contender.name(),
              contender.learned(),
              metrics,
              Payments.of(played.ledgers(), metrics.jobs()),
              lie));
      scores.add(new Ranking.ScaledCosts(contender, metrics.mean(objective), groups.totals(costs)));
    }
    return new Comparison(
        objective,
        jobsets.size(),
        results,
        Ranking.of("mean " + objective.inWords(), groups, scores));
  }

  /** One schedule for each jobset. Random draws depend only on the jobset's place in the list. */
  public List<Schedule> schedule(Supplier<Policy<ClusterState>> policies, List<Jobset> jobsets) {
    return play(policies, jobsets).schedules();
  }

  /**
   * Plays the first contender. One jobset keeps one thread busy, so then it plays the next few too.
   */
  private List<Played> playFirst(List<Contender<ClusterState>> contenders, List<Jobset> jobsets) {
    int together =
        jobsets.size() > 1 ? 1 : Math.max(1, JOBS_IN_PLAY / Math.max(1, jobsets.get(0).size()));
    var played = new Played[Math.min(together, contenders.size())];
    workers.run(
        played.length,
        (worker, index) -> played[index] = play(contenders.get(index).policies(), jobsets));
    return List.of(played);
  }

  private Played play(Supplier<Policy<ClusterState>> policies, List<Jobset> jobsets) {
    var schedules = new Schedule[jobsets.size()];
    var ledgers = new Ledger[jobsets.size()];
    int tasks = Math.min(schedules.length, TASKS_PER_WORKER * workers.count());
    workers.run(
        tasks,
        (worker, task) -> {
          JobSimulator simulator = newSimulator();
          Policy<ClusterState> policy = policies.get();
          for (int i = task; i < schedules.length; i += tasks) {
            Episodes.play(simulator, jobsets.get(i), policy, Episodes.testRandom(i));
            schedules[i] = ScheduleCheck.checked(simulator.schedule(), cluster);
            if (policy instanceof Mechanism mechanism) {
              ledgers[i] = mechanism.ledger().copy();
            }
          }
        });
    return new Played(List.of(schedules), Stream.of(ledgers).filter(Objects::nonNull).toList());
  }

  private LieEffect.Outcome outcome(Misreport misreport, Played played) {
    return new LieEffect.Outcome(
        Metrics.of(played.schedules(), cluster).meanSlowdown(),
        MachineAccount.of(misreport.machine(), cluster, played.schedules(), played.ledgers()));
  }

  private Evaluator honest() {
    return new Evaluator(
        ((ClusterSpec) cluster).withMisreport(Optional.empty()), objective, workers);
  }

  private Optional<Misreport> misreport() {
    return cluster instanceof ClusterSpec spec ? spec.misreport() : Optional.empty();
  }

  private JobSimulator newSimulator() {
    return cluster.newSimulator(objective);
  }
}
