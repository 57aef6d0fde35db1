package slotwise.experiment.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import slotwise.env.InputException;

/**
 * A whole config: the bundled default, overlaid by a base, the user's file and the command line.
 */
public final class Config {
  public static final List<String> BUNDLED =
      List.of(
          "deeprm",
          "deeprm-paper",
          "deeprm-wide",
          "machines",
          "hpc-log",
          "alibaba",
          "helios",
          "pipelines");

  /** The config that logs start from. Its keys are its own, so it has no base. */
  public static final String LOG = "hpc-log";

  /** The same for pipelines. */
  static final String PIPELINES = "pipelines";

  private static final String FILE = "workload.file";
  static final List<String> FILES = List.of(FILE, StageConfig.MEASUREMENTS);
  private static final String DEFAULT = "deeprm";

  private final Map<String, Setting> byKey;

  private Config(Map<String, Setting> byKey) {
    this.byKey = byKey;
  }

  /** Loads a bundled config by name, or else a YAML file. */
  public static Config load(String nameOrPath) {
    if (BUNDLED.contains(nameOrPath)) {
      return bundled(nameOrPath);
    }
    if (!Files.isRegularFile(Path.of(nameOrPath))) {
      throw new InputException(
          nameOrPath
              + " is neither a file nor a bundled config ("
              + String.join(", ", BUNDLED)
              + ").");
    }
    return load(Path.of(nameOrPath));
  }

  public static Config load(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return overBase(ConfigYaml.read(in, file.toString()), file.resolveSibling(""));
    } catch (IOException e) {
      throw InputException.unreadable(file, e);
    }
  }

  /** Applies KEY=VALUE assignments. Of two for one key, the later wins. */
  public Config with(List<String> assignments) {
    return with("--set", assignments);
  }

  /** The same, where messages name another option as the place. */
  public Config with(String option, List<String> assignments) {
    Map<String, Setting> layer = new LinkedHashMap<>();
    for (String assignment : assignments) {
      int equals = assignment.indexOf('=');
      if (equals < 0) {
        throw new InputException(
            "--set " + assignment + ": write KEY=VALUE, such as train.iterations=100.");
      }
      String key = assignment.substring(0, equals).strip();
      String value = assignment.substring(equals + 1);
      layer.put(
          key,
          FILES.contains(key)
              ? new Setting(key, List.of(value), false, option)
              : ConfigYaml.readValue(key, value, option));
    }
    return new Config(new Overlay(this, layer).merge(Path.of("")));
  }

  public Config withWorkload(Path file) {
    return with(List.of(FILE + "=" + file.toAbsolutePath()));
  }

  public Optional<Path> workloadFile() {
    return file(FILE);
  }

  Optional<Path> file(String key) {
    return find(key).filter(file -> !file.is("none")).map(file -> Path.of(file.text()));
  }

  /** Whether eval runs all of a log or trace, and not only its test part. */
  public boolean evaluatesWholeFile() {
    return find("eval.part")
        .filter(part -> part.oneOf(List.of("test", "all")).equals("all"))
        .isPresent();
  }

  public boolean runsPipelines() {
    return byKey.containsKey(StageConfig.MEASUREMENTS);
  }

  /** The bundled config whose keys these are. */
  private String root() {
    return replaysLog() ? LOG : runsPipelines() ? PIPELINES : DEFAULT;
  }

  Optional<Setting> find(String key) {
    return Optional.ofNullable(byKey.get(key));
  }

  /** Every file that the config reads, by its key. */
  public Map<String, Path> files() {
    Map<String, Path> files = new LinkedHashMap<>();
    FILES.forEach(key -> file(key).ifPresent(file -> files.put(key, file)));
    return files;
  }

  /** The first of the other config's settings whose value is not the same here. */
  public Optional<Setting> firstDifferenceIn(Config other) {
    return other.byKey.values().stream()
        .filter(
            setting ->
                !byKey.containsKey(setting.key())
                    || !get(setting.key()).items().equals(setting.items()))
        .findFirst();
  }

  public boolean replaysLog() {
    return byKey.containsKey("log.format");
  }

  public Setting get(String key) {
    return Objects.requireNonNull(byKey.get(key), key);
  }

  /** The settings whose keys start so, in the order they were written. */
  List<Setting> under(String prefix) {
    return byKey.values().stream().filter(setting -> setting.key().startsWith(prefix)).toList();
  }

  /** Every key with its value, so that the text alone gives the same config. */
  public String toYaml() {
    return (root().equals(DEFAULT) ? "" : "base: " + root() + "\n")
        + ConfigYaml.write(byKey.values());
  }

  /** The same with only the names of its files, since a folder may name a person or a site. */
  public Config withoutFolders() {
    Map<String, Setting> shareable = new LinkedHashMap<>(byKey);
    files()
        .forEach(
            (key, file) -> shareable.put(key, get(key).withText(file.getFileName().toString())));
    return new Config(shareable);
  }

  private static Config bundled(String name) {
    try (InputStream in =
        Objects.requireNonNull(
            Config.class.getResourceAsStream("/slotwise/configs/" + name + ".yaml"))) {
      Map<String, Setting> layer = ConfigYaml.read(in, name);
      return List.of(DEFAULT, LOG, PIPELINES).contains(name)
          ? new Config(layer)
          : overBase(layer, Path.of(""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Config overBase(Map<String, Setting> layer, Path folder) {
    Setting base = layer.remove("base");
    Config inherited = bundled(base == null ? DEFAULT : base.oneOf(BUNDLED));
    return new Config(new Overlay(inherited, layer).replacingLists().merge(folder));
  }
}
