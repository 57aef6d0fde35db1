package slotwise.experiment.pipeline;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import slotwise.env.InputException;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.OverlayRules;
import slotwise.experiment.config.Setting;
import slotwise.experiment.config.WorkloadKeys;

/** Checks the names of stages and applications, and lets a user's files replace bundled figures. */
final class PipelineOverlay implements OverlayRules {
  private static final String APPLICATIONS = "applications.";
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}](?:[\\p{L}\\p{N}_ -]{0,62}[\\p{L}\\p{N}_])?");

  /**
   * Who sets one of these wants a policy for that system, and not for the bundled range of them.
   */
  private static final Pattern OWN_SYSTEM =
      Pattern.compile(
          "(stages|applications)\\..*|pipeline\\.measurements|workload\\.(file|arrivalRate)");

  private static final List<String> ALWAYS_SAVED =
      List.of("network.hidden", "network.initialisation", "train.window", "train.perturbation");

  @Override
  public void giveWay(Map<String, Setting> layer, boolean isFile, Map<String, Setting> inherited) {
    if (isFile
        && layer.keySet().stream()
            .anyMatch(key -> key.startsWith(APPLICATIONS) && key.endsWith(".paths"))) {
      // A file that lists applications describes all of them.
      inherited.keySet().removeIf(key -> key.startsWith(APPLICATIONS));
    }
    if (namesFile(layer, WorkloadKeys.FILE) && !namesFile(inherited, WorkloadKeys.FILE)) {
      // A config's rate for Poisson arrivals does not rescale a file that it never named.
      inherited.computeIfPresent(
          PipelineKeys.ARRIVAL_RATE.name(),
          (key, rate) -> rate.place().startsWith("--") ? rate : rate.withText("none"));
    }
    if (namesFile(layer, PipelineKeys.MEASUREMENTS)) {
      String bundled = PipelineKeys.SCHEMA.root().name() + ", line ";
      inherited
          .values()
          .removeIf(old -> old.place().startsWith(bundled) && old.key().endsWith(".latency"));
    }
    if (layer.keySet().stream().anyMatch(OWN_SYSTEM.asMatchPredicate())) {
      replaceDefault(inherited, PipelineKeys.INSTANCE_FACTORS, "1");
      replaceDefault(inherited, PipelineKeys.RATE_FACTORS, "auto");
      replaceDefault(inherited, PipelineKeys.WINDOW, "auto");
    }
    if (isFile && layer.keySet().containsAll(ALWAYS_SAVED)) {
      // A saved config has every key. If it lacks the type, it is from when there was only this
      // one.
      replaceDefault(inherited, PipelineKeys.NETWORK_TYPE, "pipelineScorer");
    }
  }

  private static void replaceDefault(Map<String, Setting> inherited, Key<?> key, String text) {
    inherited.computeIfPresent(
        key.name(),
        (name, old) ->
            old.place().equals(PipelineKeys.SCHEMA.root().name()) ? old.withText(text) : old);
  }

  @Override
  public Setting admit(Setting setting, Collection<String> earlierKeys) {
    String key = setting.key();
    if (key.equals("objective")) {
      throw setting.error(
          "pipelines have no other objective than the share of requests that miss their SLA. Remove it.");
    }
    if (!key.startsWith("stages.") && !key.startsWith(APPLICATIONS)) {
      return setting;
    }
    String[] parts = key.split("\\.", 3);
    if (PipelineKeys.SCHEMA.find(key).isEmpty()) {
      String fields = String.join(", ", PipelineKeys.SCHEMA.fieldsOf(parts[0]));
      throw new InputException(
          "%s: unknown key %s. Under %s.NAME the keys are %s, and a name has no dot."
              .formatted(setting.place(), key, parts[0], fields));
    }
    if (!NAME.matcher(parts[1]).matches()) {
      throw new InputException(
          "%s: the name \"%s\" must be up to 64 letters, digits, spaces, _ and -."
              .formatted(setting.place(), parts[1]));
    }
    // The name is spelled as in an earlier key, so that letter case makes no new entry.
    int end = key.length() - parts[2].length();
    return earlierKeys.stream()
        .filter(earlier -> earlier.regionMatches(true, 0, key, 0, end))
        .findFirst()
        .map(earlier -> earlier.substring(0, end) + parts[2])
        .map(
            respelled -> new Setting(respelled, setting.items(), setting.isList(), setting.place()))
        .orElse(setting);
  }

  private static boolean namesFile(Map<String, Setting> settings, Key<?> key) {
    Setting file = settings.get(key.name());
    return file != null && !file.is("none");
  }
}
