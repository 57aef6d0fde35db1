package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.api.Decision;
import slotwise.agent.api.Scheduler;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.network.Selection;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.eval.Episodes;
import slotwise.experiment.Configs;
import slotwise.experiment.Kinds;
import slotwise.experiment.Policies;
import slotwise.experiment.cluster.ClusterExperiment;

/** A minimal simulator that knows Slotwise only through the embedding API. */
class SchedulerTest {
  private static final List<Machine> MACHINE = ClusterSpec.paper().machines();
  private static final Path MODEL = Path.of("../models/deeprm.policy");

  @ParameterizedTest
  @CsvSource({
    "deeprm, 0.3",
    "deeprm, 1.8",
    "deeprm-paper, 0.5",
    "deeprm-paper, 1.8",
    "steady, 1.1",
    "machines, 1.1"
  })
  void itGivesOurOwnSimulatorsSchedules(String name, String load) throws IOException {
    ClusterExperiment experiment =
        Kinds.CLUSTER.experiment(
            Configs.load(name)
                .with(
                    List.of(
                        "workload.load=" + load,
                        "workload.steps=" + (name.startsWith("deeprm") ? 50 : 300),
                        "eval.jobsets=" + (name.startsWith("deeprm") ? 30 : 2))));
    ClusterSpec cluster = experiment.cluster();
    SavedPolicy trained = Policies.read(name);
    // The paper's policy stalls under argmax, so that also tries the rule that forces a start.
    for (Selection selection : Selection.values()) {
      var policy = PolicyVariants.acting(trained, selection);
      for (Jobset jobs : experiment.workloads().test()) {
        var simulator = new ClusterSimulator(cluster, Objective.SLOWDOWN);
        Episodes.play(simulator, jobs, policy.policies().get(), new SplittableRandom(7));
        Schedule ours = simulator.schedule();
        assertThat(simulate(new Scheduler(policy, cluster, new SplittableRandom(7)), cluster, jobs))
            .isEqualTo(
                IntStream.range(0, jobs.size())
                    .mapToObj(job -> new Decision.Start(job, ours.machine(job), ours.start(job)))
                    .toList());
      }
    }
  }

  private static List<Decision.Start> simulate(
      Scheduler scheduler, ClusterSpec cluster, Jobset jobs) {
    return simulate(scheduler, cluster, jobs, same -> same);
  }

  private static List<Decision.Start> simulate(
      Scheduler first, ClusterSpec cluster, Jobset jobs, UnaryOperator<Scheduler> beforeEach) {
    Scheduler scheduler = first;
    var starts = new Decision.Start[jobs.size()];
    long now = 0;
    for (int placed = 0; placed < starts.length; ) {
      scheduler = beforeEach.apply(scheduler);
      scheduler.at(now);
      for (int job = 0; job < jobs.size() && jobs.arrival(job) <= now; job++) {
        int[] demand = {jobs.demand(job, 0), jobs.demand(job, 1)};
        Decision.Start start = starts[job];
        if (start == null) {
          scheduler.waiting(job, jobs.arrival(job), jobs.duration(job), demand);
        } else {
          long finish =
              start.time() + cluster.machines().get(start.machine()).runTicks(jobs.duration(job));
          if (finish > now) {
            scheduler.committed(start.machine(), start.time(), finish, demand);
          }
        }
      }
      if (scheduler.decide() instanceof Decision.Start start) {
        starts[(int) start.job()] = start;
        placed++;
      } else {
        assertThat(++now).isLessThan(10_000);
      }
    }
    return List.of(starts);
  }

  @ParameterizedTest
  @ValueSource(strings = {"deeprm", "deeprm-paper", "steady", "machines"})
  void noPolicyHoldsAJobThatFitsForMoreThanTenHorizons(String name) {
    // A long job fits beside each of an endless stream of short ones.
    var stream = new Jobset.Builder("", 2);
    stream.add(0, 12, 4, 1);
    IntStream.range(0, 900).forEach(tick -> stream.add(tick, 1, 5, 1));
    Jobset jobs = stream.build();
    ClusterSpec cluster = Kinds.CLUSTER.experiment(Configs.load(name)).cluster();
    for (Selection selection : Selection.values()) {
      var policy = PolicyVariants.acting(Policies.read(name), selection);
      var simulator = new ClusterSimulator(cluster, Objective.SLOWDOWN);
      Episodes.play(simulator, jobs, policy.policies().get(), new SplittableRandom(7));
      long start = simulator.schedule().start(0);

      assertThat(start).isLessThanOrEqualTo(10L * cluster.horizon());
      assertThat(
              simulate(new Scheduler(policy, cluster, new SplittableRandom(7)), cluster, jobs)
                  .get(0)
                  .time())
          .isEqualTo(start);
    }
  }

  @Test
  void aSchedulerThatIsRestoredBeforeEveryTenthDecisionGivesTheSameSchedule(@TempDir Path folder) {
    Jobset jobs =
        Kinds.CLUSTER
            .experiment(
                Configs.load("deeprm-paper").with(List.of("workload.load=1.8", "eval.jobsets=1")))
            .workloads()
            .test()
            .get(0);
    var decisions = new AtomicInteger();
    UnaryOperator<Scheduler> restoring =
        old -> {
          if (decisions.incrementAndGet() % 10 != 0) {
            return old;
          }
          old.save(folder.resolve("history"));
          Scheduler fresh = Scheduler.load("deeprm-paper", MACHINE, 99);
          fresh.restore(folder.resolve("history"));
          return fresh;
        };
    ClusterSpec cluster = ClusterSpec.paper();

    assertThat(simulate(Scheduler.load("deeprm-paper", MACHINE, 7), cluster, jobs, restoring))
        .isEqualTo(
            simulate(
                new Scheduler(Policies.read("deeprm-paper"), cluster, new SplittableRandom(7)),
                cluster,
                jobs));
  }

  @Test
  void aJobThatOverrunsStillHoldsItsRoom() {
    Scheduler scheduler = Scheduler.load(MODEL, MACHINE, 1);
    scheduler.at(100);
    scheduler.committed(0, 90, 95, 10, 10);
    scheduler.committed(0, 100, 101, 8, 1);
    scheduler.waiting(1, 100, 1, 5, 1);
    assertThat(scheduler.decide()).isEqualTo(new Decision.MoveOn());
    scheduler.at(101);
    scheduler.waiting(1, 100, 1, 5, 1);
    assertThat(scheduler.decide()).isEqualTo(new Decision.Start(1, 0, 101));
  }

  @Test
  void impossibleDescriptionsAreRefused() {
    Scheduler scheduler = Scheduler.load(MODEL, MACHINE, 1);
    assertThatThrownBy(scheduler::decide).hasMessageContaining("at(now)");
    scheduler.at(5);
    assertThatThrownBy(() -> scheduler.waiting(1, 6, 1, 1, 1)).hasMessageContaining("future");
    assertThatThrownBy(() -> scheduler.waiting(1, 5, 1, 1))
        .hasMessageContaining("one number for each");
    assertThatThrownBy(() -> scheduler.committed(0, 5, 6, 11, 1)).hasMessageContaining("exceed");
    scheduler.at(5);
    scheduler.waiting(42, 5, 1, 11, 1);
    assertThatThrownBy(scheduler::decide).hasMessageContaining("Job 42 can never run");
    assertThatThrownBy(
            () ->
                Scheduler.load(
                    Path.of("../models/deeprm-paper.policy"),
                    List.of(new Machine(List.of(8, 8), 1)),
                    1))
        .hasMessageContaining("does not suit");
  }
}
