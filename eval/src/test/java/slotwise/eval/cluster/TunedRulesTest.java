package slotwise.eval.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.agent.rules.Rules;
import slotwise.agent.rules.TightFit;
import slotwise.agent.rules.diego.DiegoOptions;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.generate.JobMix;
import slotwise.env.generate.Range;
import slotwise.env.generate.Tenants;
import slotwise.env.workload.Jobset;
import slotwise.eval.Episodes;
import slotwise.eval.Evaluator;
import slotwise.eval.Workers;

class TunedRulesTest {
  private static final JobMix MIX =
      new JobMix(
          0.8,
          new Range(1, 3),
          new Range(10, 15),
          new Range(5, 10),
          new Range(1, 2),
          new Tenants(3, 0));

  private static ClusterSpec cluster(int machines, int memoryUnit) {
    List<Machine> mixed =
        IntStream.range(0, machines)
            .mapToObj(
                m -> new Machine(List.of(10 + m % 2 * 6, (10 + m % 4 * 2) * memoryUnit), 1 + m % 2))
            .toList();
    return new ClusterSpec(List.of("cpu", "memory"), mixed, Math.max(10, 4 * machines), 60, 20, 20);
  }

  private static Jobset jobs(ClusterSpec cluster, double load, int ticks) {
    return MIX.generate("", 2, load / MIX.loadPerArrival(cluster), ticks, new SplittableRandom(1));
  }

  static Stream<Arguments> rulesAndSizes() {
    return Rules.NAMES.stream()
        .filter(name -> !Rules.PAID_OPTIM.contains(name))
        .flatMap(name -> Stream.of(Arguments.of(name, 1), Arguments.of(name, 4)));
  }

  @ParameterizedTest
  @MethodSource("rulesAndSizes")
  void noRuleDependsOnAResourcesUnit(String name, int machines) {
    Jobset inGib = jobs(cluster(machines, 1), 0.6, 200);
    var inMib = new Jobset.Builder("", 2);
    for (int job = 0; job < inGib.size(); job++) {
      inMib.add(
          inGib.arrival(job),
          inGib.duration(job),
          inGib.demand(job, 0),
          1024 * inGib.demand(job, 1));
      inMib.label(job, inGib.labels(job));
    }

    assertThat(starts(name, cluster(machines, 1024), inMib.build()))
        .isEqualTo(starts(name, cluster(machines, 1), inGib));
  }

  private static List<Long> starts(String name, ClusterSpec cluster, Jobset jobs) {
    var testbed = new ClusterTestbed(cluster, Objective.SLOWDOWN);
    try (var workers = new Workers(1)) {
      var rule = testbed.tunedRule(name, List.of(jobs), DiegoOptions.DEFAULT, workers);
      Schedule schedule =
          new Evaluator<>(testbed, workers).schedule(rule.policies(), List.of(jobs)).get(0);
      return IntStream.range(0, jobs.size()).mapToObj(schedule::start).toList();
    }
  }

  @Test
  void tightFitFillsTheMachineThatTheJobLeavesFullest() {
    List<Machine> machines =
        List.of(
            new Machine(List.of(10, 10), 1),
            new Machine(List.of(6, 2), 1),
            new Machine(List.of(6, 2), 4));
    var simulator =
        new ClusterSimulator(
            new ClusterSpec(List.of("cpu", "memory"), machines, 10, 0, 20, 20), Objective.SLOWDOWN);
    var jobs = new Jobset.Builder("", 2);
    jobs.add(0, 2, 6, 2);

    Episodes.play(simulator, jobs.build(), new TightFit(1, 0), new SplittableRandom(1));

    // The third machine is as tight, but would be held for twice the work that the job needs.
    assertThat(simulator.schedule().machine(0)).isEqualTo(1);
  }

  @Test
  void aLargeClustersModelHasItsMixOfMachinesAndItsLoad() {
    ClusterSpec real = cluster(200, 1);
    Jobset jobs = jobs(real, 0.9, 100);

    var model = ScaleModel.of(real, 32);

    assertThat(model.cluster().machines())
        .hasSize(32)
        .filteredOn(machine -> machine.speed() == 2)
        .hasSize(16);
    assertThat(model.cluster().slots()).isEqualTo(128);
    assertThat(model.thinned(jobs).size() * MIX.loadPerArrival(model.cluster()))
        .isCloseTo(jobs.size() * MIX.loadPerArrival(real), withinPercentage(1));
  }
}
