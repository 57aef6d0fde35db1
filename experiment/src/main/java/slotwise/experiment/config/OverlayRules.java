package slotwise.experiment.config;

import java.util.Collection;
import java.util.Map;

/**
 * What a kind of environment adds when a file or an option is laid over the settings it inherits.
 */
public interface OverlayRules {
  /** For a kind whose keys each replace only themselves. */
  OverlayRules NONE = new OverlayRules() {};

  /** Changes or removes the inherited settings that the layer overrides by other keys. */
  default void giveWay(
      Map<String, Setting> layer, boolean isFile, Map<String, Setting> inherited) {}

  /** Checks a name that the user chose in a key, and gives the setting as it is to be kept. */
  default Setting admit(Setting setting, Collection<String> earlierKeys) {
    return setting;
  }
}
