package slotwise.eval.optimum;

import java.util.List;
import slotwise.eval.Workers;

/**
 * Looks for the best that any scheduler could do on some workloads.
 *
 * @param <R> the schedule of one workload
 */
public interface OptimumSearch<R> {
  /** The policy's name under which the best schedules are passed on. */
  String NAME = "optimum";

  /** Takes one policy's schedules, one for each workload, to start the search from. */
  void consider(List<R> schedules);

  /**
   * Searches each workload, once at least one policy has been considered. The result does not
   * depend on the number of workers or on the clock.
   *
   * @param effort the most work for each workload, in CP-SAT's deterministic seconds
   * @param onWorkloadDone may be called from any worker
   */
  OptimumBound solve(double effort, Workers workers, Runnable onWorkloadDone);

  /** The best schedule so far of each workload. */
  List<R> schedules();
}
