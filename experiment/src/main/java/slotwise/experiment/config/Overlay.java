package slotwise.experiment.config;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.InputException;

/**
 * Lays one source of settings over those that it inherits, and refuses the keys that are unknown.
 */
final class Overlay {
  private static final String CAPACITY = "cluster.capacity";
  private static final String RATE = "workload.arrivalRate";
  private static final String LOAD = "workload.load";

  private final Config inherited;
  private final Map<String, Setting> layer;
  private final Map<String, Setting> merged = new LinkedHashMap<>();

  Overlay(Config inherited, Map<String, Setting> layer) {
    this.inherited = inherited;
    this.layer = layer;
    inherited.under("").forEach(setting -> merged.put(setting.key(), setting));
  }

  /** For a config file: one that lists machines, or applications, describes all of them. */
  Overlay replacingLists() {
    if (layer.keySet().stream().anyMatch(MachinesConfig::isGroupKey)) {
      merged.keySet().removeIf(MachinesConfig::isGroupKey);
    }
    if (layer.keySet().stream()
        .anyMatch(key -> key.startsWith(ApplicationConfig.SECTION) && key.endsWith(".paths"))) {
      merged.keySet().removeIf(key -> key.startsWith(ApplicationConfig.SECTION));
    }
    return this;
  }

  /** A relative file in the layer is taken from that folder. */
  Map<String, Setting> merge(Path folder) {
    if (inherited.runsPipelines()) {
      PipelineConfig.giveWayToFiles(layer, merged);
    }
    for (Setting written : layer.values()) {
      Setting setting = admitted(written);
      boolean namesFile = Config.FILES.contains(setting.key()) && !setting.is("none");
      merged.put(
          setting.key(),
          namesFile
              ? setting.withText(folder.resolve(setting.text()).toAbsolutePath().toString())
              : setting);
    }
    return merged;
  }

  private Setting admitted(Setting setting) {
    String key = setting.key();
    if (inherited.runsPipelines() && PipelineConfig.isNamedKey(key)) {
      PipelineConfig.checkKey(setting);
      return NamedKeys.respelled(setting, merged.keySet());
    }
    if (takesMachines() && MachinesConfig.isGroupKey(key)) {
      MachinesConfig.checkKey(setting);
      unsetInherited(CAPACITY, setting);
    } else if (inherited.find(key).isEmpty()) {
      throw unknownKey(setting);
    } else if ((key.equals(RATE) || key.equals(LOAD)) && !setting.is("none")) {
      unsetInherited(key.equals(RATE) ? LOAD : RATE, setting);
    }
    return setting;
  }

  /** For a key that says the same thing another way. */
  private void unsetInherited(String key, Setting cause) {
    if (!layer.containsKey(key)) {
      merged.replace(key, new Setting(key, List.of("none"), false, cause.place()));
    }
  }

  private boolean takesMachines() {
    return !inherited.replaysLog() && !inherited.runsPipelines();
  }

  private InputException unknownKey(Setting setting) {
    String key = setting.key();
    String section = key.substring(0, key.contains(".") ? key.indexOf('.') : key.length()) + ".";
    List<String> near =
        inherited.under(section).stream()
            .map(known -> known.key().substring(section.length()))
            .toList();
    return new InputException(
        "%s: unknown key %s. %s"
            .formatted(
                setting.place(),
                key,
                near.isEmpty()
                    ? "Keys start with " + sections() + "." + otherBase(section)
                    : "Under "
                        + section.replace(".", "")
                        + " the keys are "
                        + String.join(", ", near)
                        + "."));
  }

  private String sections() {
    return Stream.concat(
            inherited.under("").stream().map(Setting::key),
            Stream.ofNullable(takesMachines() ? MachinesConfig.PREFIX : null))
        .map(known -> known.replaceFirst("\\..*", ""))
        .distinct()
        .collect(Collectors.joining(", "));
  }

  private static String otherBase(String section) {
    return Stream.of(Config.LOG, Config.PIPELINES)
        .filter(name -> !Config.load(name).under(section).isEmpty())
        .findFirst()
        .map(name -> " It is a key of configs that say base: " + name + ".")
        .orElse("");
  }
}
