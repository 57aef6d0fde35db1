package slotwise.cli.sweep;

import java.util.List;
import slotwise.experiment.config.Config;

/** One cell with one training seed. */
public record Run(Cell cell, long seed) {
  static final String SEED = "train.seed";

  /** The name of its folder within the sweep's. */
  public String name() {
    return cell.folderName() + ",seed=" + seed;
  }

  public Config settings() {
    return cell.settings().with(List.of(SEED + "=" + seed));
  }
}
