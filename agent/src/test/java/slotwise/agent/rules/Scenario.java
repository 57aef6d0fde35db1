package slotwise.agent.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import slotwise.agent.Policy;
import slotwise.agent.rules.diego.DiegoOptions;
import slotwise.agent.rules.market.Ledger;
import slotwise.agent.rules.market.Mechanism;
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
public final class Scenario {
  private final List<Machine> machines = new ArrayList<>();
  private final Jobset.Builder jobs = new Jobset.Builder("hand", 2);
  private Optional<Misreport> misreport = Optional.empty();
  private DiegoOptions diego = DiegoOptions.DEFAULT;
  private int slots = 20;

  public record Outcome(Schedule schedule, Policy<ClusterState> policy) {
    public List<Integer> startedAt(long tick) {
      return IntStream.range(0, schedule.jobs().size())
          .filter(job -> schedule.start(job) == tick)
          .boxed()
          .toList();
    }

    public List<Integer> machines() {
      return IntStream.range(0, schedule.jobs().size()).mapToObj(schedule::machine).toList();
    }

    public Ledger ledger() {
      return ((Mechanism) policy).ledger();
    }
  }

  public Scenario machine(int cpu, int memory, double speed) {
    machines.add(new Machine(List.of(cpu, memory), speed));
    return this;
  }

  public Scenario machine(int units, PlacementConstraints constraints) {
    machines.add(new Machine(List.of(units, units), 1, constraints));
    return this;
  }

  public Scenario job(long arrival, int duration, int cpu, int memory) {
    return job(arrival, duration, cpu, memory, JobLabels.NONE);
  }

  public Scenario job(long arrival, int duration, int cpu, int memory, JobLabels labels) {
    jobs.add(arrival, duration, cpu, memory);
    jobs.label(jobs.size() - 1, labels);
    return this;
  }

  public Scenario lie(int machine, int units, double speed) {
    misreport = Optional.of(new Misreport(machine, List.of(units, units), speed));
    return this;
  }

  public Scenario diego(DiegoOptions options) {
    diego = options;
    return this;
  }

  public Scenario slots(int count) {
    slots = count;
    return this;
  }

  public ClusterSpec cluster() {
    return new ClusterSpec(List.of("cpu", "memory"), machines, slots, 60, 100, 20)
        .withMisreport(misreport);
  }

  public Outcome run(String rule) {
    return run(
        Rules.variants(rule, cluster(), List.of(jobs.build()), diego).get(0).policies().get());
  }

  public Outcome run(Policy<ClusterState> policy) {
    var simulator = new ClusterSimulator(cluster(), Objective.SLOWDOWN);
    var random = new SplittableRandom(0);
    simulator.reset(jobs.build());
    while (!simulator.done()) {
      simulator.step(policy.choose(simulator.state(), random));
    }
    return new Outcome(simulator.schedule(), policy);
  }
}
