package slotwise.env.objective;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToDoubleBiFunction;
import slotwise.env.cluster.Objective;
import slotwise.env.workload.JobColumn;
import slotwise.env.workload.Jobset;

/** Finds what jobs have at stake under an objective. Under plain delays that is nothing more. */
public final class Stakes {
  private Stakes() {}

  /**
   * The stakes, with that of a limit on waits last.
   *
   * @param training jobs that give the scales. It is called only if something is at stake
   * @param usualScore gives an objective's score for those jobs under an ordinary rule
   */
  public static List<Stake> of(
      Objective objective,
      Supplier<List<Jobset>> training,
      ToDoubleBiFunction<Objective, List<Jobset>> usualScore) {
    Objective base = WaitLimit.baseOf(objective);
    List<Stake> stakes = new ArrayList<>();
    if (!base.isMean() || !base.columns().map(Set::isEmpty).orElse(false)) {
      List<Jobset> jobsets = training.get();
      if (reads(base, JobColumn.WEIGHT, jobsets)) {
        stakes.add(WeightStake.of(jobsets));
      }
      if (reads(base, JobColumn.DEADLINE, jobsets)) {
        stakes.add(DeadlineStake.of(jobsets));
      }
      if (base instanceof Percentile tail) {
        stakes.add(
            new DeadlineStake(
                new BigDecimal(usualScore.applyAsDouble(tail, jobsets))
                    .round(new MathContext(2))
                    .doubleValue(),
                tail.base().equals(Objective.BOUNDED_SLOWDOWN) ? Objective.SLOWDOWN_BOUND : 1,
                Jobset.typicalDuration(jobsets)));
      }
    }
    if (objective instanceof WaitLimit limit) {
      stakes.add(new WaitStake(limit.ticks()));
    }
    return List.copyOf(stakes);
  }

  private static boolean reads(Objective objective, JobColumn column, List<Jobset> jobsets) {
    return objective
        .columns()
        .map(read -> read.contains(column))
        .orElseGet(() -> Jobset.columnsOf(jobsets).has(column));
  }
}
