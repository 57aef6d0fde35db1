package slotwise.train.learner;

import java.util.function.IntToDoubleFunction;
import org.nd4j.linalg.learning.config.Adam;
import org.nd4j.linalg.learning.config.IUpdater;
import org.nd4j.linalg.learning.config.RmsProp;
import org.nd4j.linalg.schedule.ISchedule;

/** The rule that turns a gradient into a step. DL4J calls it an updater. */
public enum Optimiser {
  ADAM,
  RMSPROP;

  IUpdater updater(IntToDoubleFunction learningRate) {
    ISchedule rate = new RateSchedule(learningRate);
    return switch (this) {
      case ADAM -> new Adam(rate);
      case RMSPROP ->
          RmsProp.builder().learningRateSchedule(rate).rmsDecay(0.9).epsilon(1e-9).build();
    };
  }
}
