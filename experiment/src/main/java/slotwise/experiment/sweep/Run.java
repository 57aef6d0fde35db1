package slotwise.experiment.sweep;

import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;

/** One cell with one training seed. */
public record Run(Cell cell, long seed) {

  /** The name of its folder within the sweep's. */
  public String name() {
    return (cell.labels().isEmpty() ? "" : cell.folderName() + ",") + "seed=" + seed;
  }

  public Config config() {
    return cell.config().with(TrainingKeys.SEED, seed);
  }
}
