package slotwise.agent.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import slotwise.agent.Policy;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Misreport;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.PlacementConstraints;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

/** A hand-made cluster and queue, to run a rule on. */
final class Scenario {
  private final List<Machine> machines = new ArrayList<>();
  private final Jobset.Builder jobs = new Jobset.Builder("hand", 2);
  private Optional<Misreport> misreport = Optional.empty();
  private DiegoOptions diego = DiegoOptions.DEFAULT;
  private int slots = 20;

  record Outcome(Schedule schedule, Policy<ClusterState> policy) {
    List<Integer> startedAt(long tick) {
      return IntStream.range(0, schedule.jobs().size())
          .filter(job -> schedule.start(job) == tick)
          .boxed()
          .toList();
    }

    List<Integer> machines() {
      return IntStream.range(0, schedule.jobs().size()).mapToObj(schedule::machine).toList();
    }

    Ledger ledger() {
      return ((Mechanism) policy).ledger();
    }
  }

  Scenario machine(int cpu, int memory, double speed) {
    machines.add(new Machine(List.of(cpu, memory), speed));
    return this;
  }

  Scenario machine(int units, PlacementConstraints site) {
    machines.add(new Machine(List.of(units, units), 1, site));
    return this;
  }

  Scenario job(long arrival, int duration, int cpu, int memory) {
    return job(arrival, duration, cpu, memory, JobLabels.NONE);
  }

  Scenario job(long arrival, int duration, int cpu, int memory, JobLabels labels) {
    jobs.add(arrival, duration, cpu, memory);
    jobs.label(jobs.size() - 1, labels);
    return this;
  }

  Scenario lie(int machine, int units, double speed) {
    misreport = Optional.of(new Misreport(machine, List.of(units, units), speed));
    return this;
  }

  Scenario diego(DiegoOptions options) {
    diego = options;
    return this;
  }

  Scenario slots(int count) {
    slots = count;
    return this;
  }

  ClusterSpec cluster() {
    return new ClusterSpec(List.of("cpu", "memory"), machines, slots, 60, 100, 20)
        .withMisreport(misreport);
  }

  Outcome run(String rule) {
    return run(
        Rules.variants(rule, cluster(), List.of(jobs.build()), diego).get(0).policies().get());
  }

  Outcome run(Policy<ClusterState> policy) {
    var simulator = new ClusterSimulator(cluster(), Objective.SLOWDOWN);
    var random = new SplittableRandom(0);
    simulator.reset(jobs.build());
    while (!simulator.done()) {
      simulator.step(policy.choose(simulator.state(), random));
    }
    return new Outcome(simulator.schedule(), policy);
  }
}
