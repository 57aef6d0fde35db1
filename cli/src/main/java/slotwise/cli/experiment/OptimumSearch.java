package slotwise.cli.experiment;

import java.io.PrintWriter;
import java.util.concurrent.atomic.AtomicInteger;
import slotwise.env.InputException;
import slotwise.eval.Workers;
import slotwise.eval.optimum.Optimum;
import slotwise.eval.optimum.OptimumBound;

/**
 * What {@code eval --optimum} asks for.
 *
 * @param effort the most work for each jobset, in CP-SAT's deterministic seconds
 * @param progress gets a line for each tenth of the jobsets
 */
public record OptimumSearch(double effort, PrintWriter progress) {
  public static final double USUAL_EFFORT = 10;
  private static final double MAX_EFFORT = 3600;

  public OptimumSearch {
    if (!(effort > 0 && effort <= MAX_EFFORT)) {
      throw new InputException("--effort is " + effort + ", but must be above 0 and at most 3600.");
    }
  }

  OptimumBound run(Optimum optimum, Workers workers) {
    int jobsets = optimum.schedules().size();
    int step = (jobsets + 9) / 10;
    var searched = new AtomicInteger();
    progress.println("Searching for the optimum. A jobset may take several seconds.");
    return optimum.solve(
        effort,
        workers,
        () -> {
          int done = searched.incrementAndGet();
          if (done % step == 0 && done < jobsets) {
            progress.println(done + " of " + jobsets + " jobsets searched.");
          }
        });
  }
}
