package slotwise.train.learner;

import java.util.function.IntToDoubleFunction;
import org.nd4j.linalg.schedule.ISchedule;

/** A learning rate for each iteration, as a DL4J schedule. */
@SuppressWarnings("serial") // DL4J never gets to save this network.
final class RateSchedule implements ISchedule {
  private final transient IntToDoubleFunction rate;

  RateSchedule(IntToDoubleFunction rate) {
    this.rate = rate;
  }

  @Override
  public double valueAt(int iteration, int epoch) {
    return rate.applyAsDouble(iteration);
  }

  @Override
  public ISchedule clone() {
    return this;
  }
}
