package slotwise.agent.rules.market;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import slotwise.agent.rules.market.game.PaymentRule;
import slotwise.agent.rules.market.game.Scheme;
import slotwise.agent.rules.market.game.Split;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Machine;
import slotwise.env.workload.Jobset;

/** The cluster as M/M/1 queues, estimated from training jobs. Rates are in jobs per tick. */
public final class QueueModel {
  /** Stands in for the work of jobs that need nothing. */
  private static final double LEAST_WORK = 1e-3;

  private final double[] rates;
  private final double load;

  public QueueModel(ClusterSpec cluster, List<Jobset> training) {
    List<Jobset> jobsets = training.stream().filter(jobs -> jobs.size() > 0).toList();
    if (jobsets.isEmpty()) {
      throw new InputException(
          "There are no training jobs to estimate the machines' rates from. Raise the load.");
    }
    int jobs = Jobset.count(jobsets);
    load =
        jobs
            / jobsets.stream()
                .mapToDouble(set -> set.arrival(set.size() - 1) - set.arrival(0) + 1.0)
                .sum();
    Map<Double, double[]> workBySpeed = new HashMap<>();
    rates =
        cluster.machines().stream()
            .mapToDouble(
                machine ->
                    rate(
                        machine,
                        jobs,
                        workBySpeed.computeIfAbsent(
                            machine.speed(), unused -> totalWork(machine, jobsets))))
            .toArray();
  }

  public boolean isOverloaded() {
    return !Split.canCarry(Arrays.stream(rates).sum(), load);
  }

  /**
   * Each machine's share of the jobs. An overloaded cluster is split in proportion to the rates.
   */
  public double[] shares(Scheme scheme) {
    if (isOverloaded()) {
      double capacity = Arrays.stream(rates).sum();
      return Arrays.stream(rates).map(rate -> rate / capacity).toArray();
    }
    Split split = scheme.split(rates, load);
    return IntStream.range(0, rates.length)
        .mapToDouble(machine -> split.load(machine) / load)
        .toArray();
  }

  /** What each machine is paid for every job that arrives in the cluster. */
  public double[] paymentsPerJob(PaymentRule rule) {
    return Arrays.stream(rule.payments(rates, load)).map(perTick -> perTick / load).toArray();
  }

  /** The jobs a tick that the machine's scarcest resource allows. */
  private static double rate(Machine machine, int jobs, double[] work) {
    double rate =
        IntStream.range(0, work.length)
            .mapToDouble(r -> machine.capacity().get(r) / Math.max(LEAST_WORK, work[r] / jobs))
            .min()
            .orElseThrow();
    return machine.constraints().evacuating() ? Split.LEAST_RATE : rate;
  }

  /** Demand times run time on such a machine, for each resource, summed over the jobs. */
  private static double[] totalWork(Machine machine, List<Jobset> jobsets) {
    double[] work = new double[machine.capacity().size()];
    for (Jobset jobs : jobsets) {
      for (int job = 0; job < jobs.size(); job++) {
        double ticks = machine.runTicks(jobs.duration(job));
        for (int r = 0; r < work.length; r++) {
          work[r] += ticks * jobs.demand(job, r);
        }
      }
    }
    return work;
  }
}
