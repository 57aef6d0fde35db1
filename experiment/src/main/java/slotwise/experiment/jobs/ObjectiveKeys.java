package slotwise.experiment.jobs;

import java.util.List;
import slotwise.env.cluster.Objective;
import slotwise.experiment.code.CheckedCost;
import slotwise.experiment.code.UserCode;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.KeyTable;
import slotwise.experiment.config.ValueType;

/** The keys that say what is minimised, which clusters and logs share. */
public final class ObjectiveKeys {
  private static final List<Objective> BUILT_IN =
      List.of(Objective.SLOWDOWN, Objective.COMPLETION_TIME, Objective.BOUNDED_SLOWDOWN);

  private static final KeyTable KEYS = new KeyTable();

  public static final Key<String> OBJECTIVE =
      KEYS.declare(
              "objective",
              "slowdown",
              ValueType.orCode(ValueType.oneOf(BUILT_IN.stream().map(Objective::name).toList())))
          .help(
              "The mean over jobs that is minimised. Slowdown is a job's time in the system divided by its duration.");

  private ObjectiveKeys() {}

  public static Objective read(Config config) {
    String name = config.get(OBJECTIVE);
    if (UserCode.isName(name)) {
      return new CheckedCost(config.code(name));
    }
    return BUILT_IN.stream().filter(one -> one.name().equals(name)).findAny().orElseThrow();
  }
}
