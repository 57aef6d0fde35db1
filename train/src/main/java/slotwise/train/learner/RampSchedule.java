package slotwise.train.learner;

import org.nd4j.linalg.schedule.ISchedule;
import slotwise.train.TrainingConfig;

/** A recipe's learning rate as a DL4J schedule. */
@SuppressWarnings("serial") // DL4J never gets to save this network.
final class RampSchedule implements ISchedule {
  private final transient TrainingConfig recipe;

  RampSchedule(TrainingConfig recipe) {
    this.recipe = recipe;
  }

  @Override
  public double valueAt(int iteration, int epoch) {
    return recipe.at(recipe.learningRate(), iteration);
  }

  @Override
  public ISchedule clone() {
    return this;
  }
}
