package slotwise.eval;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import slotwise.agent.Policy;
import slotwise.agent.rules.market.Ledger;
import slotwise.agent.rules.market.Mechanism;
import slotwise.env.Simulator;
import slotwise.eval.stats.Groups;

/** Runs policies on the same workloads, checks every schedule, and compares them. */
public record Evaluator<S, W, R, M>(Testbed<S, W, R, M> testbed, Workers workers) {
  private static final int TASKS_PER_WORKER = 4;
  private static final int JOBS_IN_PLAY =
      2_000_000; // Bounds the memory of policies played together.

  /** Each contender's schedules are passed to {@code onSchedules} with its name, and not kept. */
  public Comparison<M> compare(
      List<Contender<S>> contenders, List<W> workloads, BiConsumer<String, List<R>> onSchedules) {
    var measurer = testbed.measurer(contenders, workloads, workers);
    var groups = new Groups(workloads.stream().mapToInt(testbed::jobsIn), testbed.kindOfCosts());
    List<Comparison.Entrant<M>> entrants = new ArrayList<>();
    Deque<Playthrough<R>> ahead = new ArrayDeque<>();
    for (Contender<S> contender : contenders) {
      if (ahead.isEmpty()) {
        ahead.addAll(playFirst(contenders.subList(entrants.size(), contenders.size()), workloads));
      }
      Playthrough<R> played = ahead.remove();
      onSchedules.accept(contender.name(), played.schedules());
      M metrics = measurer.apply(contender, played);
      Groups.Sample costs = groups.sample(testbed.costs(played.schedules()));
      entrants.add(
          new Comparison.Entrant<>(
              contender,
              metrics,
              testbed.score(metrics),
              costs,
              testbed.waits(played.schedules())));
    }
    return new Comparison<>(testbed.scoreName(), groups, entrants);
  }

  /** Plays each workload once. Random draws depend only on the workload's place in the list. */
  public Playthrough<R> play(Supplier<Policy<S>> policies, List<W> workloads) {
    List<@Nullable R> schedules = new ArrayList<>(Collections.nCopies(workloads.size(), null));
    var ledgers = new Ledger[workloads.size()];
    int tasks =
        Math.min(
            workloads.size(),
            policies instanceof Contender.InTurn ? 1 : TASKS_PER_WORKER * workers.count());
    workers.run(
        tasks,
        (worker, task) -> {
          Policy<S> policy = policies.get();
          Simulator<S, W, R> simulator = testbed.newSimulator(policy);
          for (int i = task; i < workloads.size(); i += tasks) {
            Episodes.play(simulator, workloads.get(i), policy, Episodes.testRandom(i));
            schedules.set(i, checked(simulator.schedule(), i));
            if (policy instanceof Mechanism mechanism) {
              ledgers[i] = mechanism.ledger().copy();
            }
          }
        });
    return new Playthrough<>(
        schedules.stream().map(Objects::requireNonNull).toList(),
        Stream.of(ledgers).filter(Objects::nonNull).toList());
  }

  /** The objective, summed over all jobs. */
  public double totalCost(Supplier<Policy<S>> policies, List<W> workloads) {
    return Arrays.stream(testbed.costs(schedule(policies, workloads))).sum();
  }

  /** The schedules of {@link #play}. */
  public List<R> schedule(Supplier<Policy<S>> policies, List<W> workloads) {
    return play(policies, workloads).schedules();
  }

  /**
   * Plays the first contender. One workload keeps one thread busy, so then the next few play too.
   */
  private List<Playthrough<R>> playFirst(List<Contender<S>> contenders, List<W> workloads) {
    int together =
        workloads.size() > 1
            ? 1
            : Math.max(1, JOBS_IN_PLAY / Math.max(1, testbed.jobsIn(workloads.get(0))));
    return workers.map(
        contenders.subList(0, Math.min(together, contenders.size())),
        contender -> play(contender.policies(), workloads));
  }

  /** An impossible schedule is a bug in a simulator. */
  private R checked(R schedule, int episode) {
    Optional<String> fault = testbed.firstFault(schedule);
    if (fault.isPresent()) {
      throw new IllegalStateException(
          "Impossible schedule for episode " + episode + ": " + fault.get());
    }
    return schedule;
  }
}
