import slotwise.env.cluster.FinishedJob;
import slotwise.env.cluster.Objective;

/** A cost of your own: one job that waits 20 ticks is as bad as four that wait 10. */
public class SquaredWait implements Objective {
  @Override
  public double cost(FinishedJob job) {
    return Math.pow(job.waitTicks(), 2);
  }

  @Override
  public String inWords() {
    return "squared wait";
  }
}
