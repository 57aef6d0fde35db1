package slotwise.experiment.cluster;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import slotwise.agent.rules.Rules;
import slotwise.env.InputException;
import slotwise.env.objective.Objectives;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.OverlayRules;
import slotwise.experiment.config.Setting;
import slotwise.experiment.jobs.ObjectiveKeys;

/** Checks the names of machine groups, and unsets the keys that say the same thing another way. */
final class ClusterOverlay implements OverlayRules {
  private static final Pattern GROUP_KEY = Pattern.compile("machines\\.[A-Za-z0-9][\\w-]*\\..*");

  @Override
  public void giveWay(Map<String, Setting> layer, boolean isFile, Map<String, Setting> inherited) {
    if (isFile && layer.keySet().stream().anyMatch(ClusterOverlay::isGroupKey)) {
      // A file that lists machines describes all of them.
      inherited.keySet().removeIf(ClusterOverlay::isGroupKey);
    }
    for (Setting setting : layer.values()) {
      if (isGroupKey(setting.key())) {
        unset(ClusterKeys.CAPACITY, setting, inherited);
      } else if (setting.key().equals(ClusterKeys.ARRIVAL_RATE.name()) && !setting.is("none")) {
        unset(ClusterKeys.LOAD, setting, inherited);
      } else if (setting.key().equals(ClusterKeys.LOAD.name()) && !setting.is("none")) {
        unset(ClusterKeys.ARRIVAL_RATE, setting, inherited);
      } else if (setting.key().equals(ObjectiveKeys.OBJECTIVE.name())) {
        addBaselines(
            Objectives.named(setting.text()).map(Rules::madeFor).orElse(List.of()), inherited);
      } else if (setting.key().equals(ObjectiveKeys.WAIT_LIMIT.name()) && !setting.is("none")) {
        addBaselines(Rules.FOR_WAIT_LIMIT, inherited);
      }
    }
  }

  private static void addBaselines(List<String> rules, Map<String, Setting> inherited) {
    inherited.computeIfPresent(
        ClusterKeys.BASELINES.name(),
        (key, listed) ->
            rules.isEmpty() || listed.items().isEmpty()
                ? listed
                : new Setting(
                    key,
                    Stream.concat(listed.items().stream(), rules.stream()).distinct().toList(),
                    true,
                    listed.place()));
  }

  @Override
  public Setting admit(Setting setting, Collection<String> earlierKeys) {
    String key = setting.key();
    if (isGroupKey(key)
        && !(GROUP_KEY.matcher(key).matches() && ClusterKeys.SCHEMA.find(key).isPresent())) {
      throw new InputException(
          "%s: unknown key %s. Write machines.GROUP.KEY, with a group name of letters, digits, - and _, and one of the keys %s."
              .formatted(
                  setting.place(),
                  key,
                  String.join(", ", ClusterKeys.SCHEMA.fieldsOf("machines"))));
    }
    return setting;
  }

  private static boolean isGroupKey(String key) {
    return (key + ".").startsWith("machines.");
  }

  private static void unset(Key<?> key, Setting cause, Map<String, Setting> inherited) {
    inherited.put(key.name(), new Setting(key.name(), "none", cause.place()));
  }
}
