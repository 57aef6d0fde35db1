package slotwise.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/** The config values that make the manual's runs last a moment, for each kind of config. */
final class Shortening {
  private static final Map<String, Integer> CLUSTER =
      Map.of(
          "train.iterations",
          4,
          "train.validateEvery",
          2,
          "train.validationJobs",
          300,
          "eval.jobsets",
          3);
  private static final Map<String, Integer> LOG =
      Map.of(
          "train.iterations",
          4,
          "train.validateEvery",
          2,
          "train.window",
          300,
          "train.batchJobs",
          1500);
  private static final Map<String, Integer> PIPELINES =
      Map.of(
          "train.iterations",
          4,
          "train.validateEvery",
          2,
          "train.validationRequests",
          800,
          "eval.episodes",
          3,
          "workload.requests",
          400);

  private static final Set<String> FOR_GENERATED_WORK =
      Set.of("train.validationJobs", "eval.jobsets", "eval.episodes", "workload.requests");

  private Shortening() {}

  /** The options to append to a command of Slotwise that runs in the folder. */
  static List<String> options(List<String> words, Path folder) throws IOException {
    if (words.size() < 3
        || !List.of("train", "eval", "sweep", "study").contains(words.get(1))
        || words.stream().anyMatch(word -> word.matches("--(resume|help).*"))) {
      return List.of();
    }
    String config = words.get(2);
    Path file = folder.resolve(config.endsWith(".yaml") ? config : "configs/" + config + ".yaml");
    Map<String, Integer> values = words.get(1).equals("study") ? CLUSTER : valuesFor(file);
    String line = String.join(" ", words).replace("--vary=", "--vary ");
    boolean readsFile =
        line.contains("--workload")
            || (Files.exists(file)
                && Files.readString(file).matches("(?s).*\\n[^#\\n]*\\bfile: (?!none).*"));
    return values.entrySet().stream()
        .filter(value -> !(words.get(1).equals("eval") && value.getKey().startsWith("train.")))
        .filter(value -> !(readsFile && FOR_GENERATED_WORK.contains(value.getKey())))
        .filter(value -> !line.contains("--vary " + value.getKey() + "="))
        .map(value -> "--set=" + value.getKey() + "=" + value.getValue())
        .toList();
  }

  /**
   * Writes short copies of the bundled configs, which hide the real ones from a class path's front.
   */
  static void writeBundledConfigs(Path classes) throws IOException {
    Path folder = Files.createDirectories(classes.resolve("slotwise/configs"));
    try (Stream<Path> files = Files.list(Installation.HOME.resolve("configs"))) {
      for (Path file : files.toList()) {
        Map<String, Map<String, Object>> config = read(file);
        valuesFor(file)
            .forEach(
                (key, value) -> {
                  String[] parts = key.split("\\.", 2);
                  config
                      .computeIfAbsent(parts[0], section -> new LinkedHashMap<>())
                      .put(parts[1], value);
                });
        Files.writeString(folder.resolve(file.getFileName()), new Yaml().dump(config));
      }
    }
  }

  private static Map<String, Integer> valuesFor(Path config) throws IOException {
    Object base = read(config).get("base");
    if (base != null) {
      return valuesFor(Installation.HOME.resolve("configs/" + base + ".yaml"));
    }
    return switch (config.getFileName().toString()) {
      case "hpc-log.yaml" -> LOG;
      case "pipelines.yaml" -> PIPELINES;
      default -> CLUSTER;
    };
  }

  private static <T> Map<String, T> read(Path config) throws IOException {
    Map<String, T> sections = new Yaml().load(Files.readString(config));
    return sections == null ? new LinkedHashMap<>() : sections;
  }
}
