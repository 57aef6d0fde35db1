package slotwise.experiment.log;

import java.util.Optional;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.ValueType;

/** The keys that score a policy as it would run on Slurm. */
public final class DeployKeys {
  public static final String USUAL_INTERVAL = "10";

  public static final Key<Optional<Boolean>> DEPLOYED =
      new Key<>(
          "eval.deployed",
          "auto",
          ValueType.FLAG.or("auto"),
          "Whether policies are also scored as they would run on Slurm, through job_submit.lua or `slotwise steer`. The verdict then ends with what to run. auto does so if cluster.file is a slurm.conf.");

  public static final Key<Integer> INTERVAL =
      new Key<>(
          "slurm.steerInterval",
          USUAL_INTERVAL,
          ValueType.whole(1, 3_600),
          "The seconds between two looks at the queue when a policy is scored as `slotwise steer` would run it.");

  private DeployKeys() {}
}
