package slotwise.experiment.log;

import java.util.List;
import java.util.Map;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.OverlayRules;
import slotwise.experiment.config.Setting;

/**
 * Keeps the run folders of format 1 on the network that they began with. Their configs spell out
 * every key of that time, and network.type was not one.
 *
 * @param others the rest of the rules for laying a log's settings over each other
 */
record ReleasedLogConfigs(OverlayRules others) implements OverlayRules {
  private static final List<String> SPELLED_OUT =
      List.of(
          "network.hidden",
          "network.initialisation",
          "log.processors",
          "columns.id",
          "train.imitate",
          "train.baseline");

  @Override
  public void giveWay(Map<String, Setting> layer, boolean isFile, Map<String, Setting> inherited) {
    others.giveWay(layer, isFile, inherited);
    String key = LogKeys.NETWORK_TYPE.name();
    if (isFile && layer.keySet().containsAll(SPELLED_OUT)) {
      inherited.computeIfPresent(
          key, (unused, type) -> type.withText(Key.nameOf(LogTraining.NetworkType.LOG_SCORER)));
    }
  }
}
