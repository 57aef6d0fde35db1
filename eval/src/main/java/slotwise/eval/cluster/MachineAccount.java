package slotwise.eval.cluster;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import slotwise.agent.rules.market.Ledger;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Schedule;
import slotwise.eval.jobs.JobMetrics;
import slotwise.eval.stats.Statistics;

/**
 * How one machine fared, for each job of the whole workload. Its cost is the ticks that it was
 * truly busy, measured on its most used resource, unless the mechanism pays for the ticks that its
 * jobs spent in the system.
 *
 * @param jobShare the share of the jobs that it ran
 * @param payment empty if the policy pays no machine
 */
public record MachineAccount(double jobShare, double cost, Optional<Double> payment) {
  static MachineAccount of(
      int machine, ClusterSpec cluster, List<Schedule> schedules, List<Ledger> ledgers) {
    Function<JobMetrics.JobFigure, Double> perJob =
        figure ->
            Statistics.mean(
                JobMetrics.perJob(
                    schedules,
                    (schedule, job) ->
                        schedule.machine(job) == machine ? figure.of(schedule, job) : 0));
    List<Integer> capacity = cluster.machines().get(machine).capacity();
    double busyTicks =
        IntStream.range(0, capacity.size())
            .mapToDouble(
                r -> perJob.apply((schedule, job) -> schedule.work(job, r)) / capacity.get(r))
            .max()
            .orElseThrow();
    double share = perJob.apply((schedule, job) -> 1);
    if (ledgers.isEmpty() || ledgers.get(0).terms() == Ledger.Terms.JOBS_PAY) {
      return new MachineAccount(share, busyTicks, Optional.empty());
    }
    double paid = ledgers.stream().mapToDouble(ledger -> ledger.amount(machine)).sum();
    return new MachineAccount(
        share,
        ledgers.get(0).terms() == Ledger.Terms.PAID_FOR_TIME
            ? perJob.apply(Schedule::completionTime)
            : busyTicks,
        Optional.of(paid / schedules.stream().mapToInt(schedule -> schedule.jobs().size()).sum()));
  }

  public double profitWithoutPayments() {
    return 0 - cost;
  }

  public Optional<Double> profitWithPayments() {
    return payment.map(paid -> paid - cost);
  }
}
