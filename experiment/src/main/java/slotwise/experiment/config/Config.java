package slotwise.experiment.config;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.cluster.Objective;
import slotwise.env.observe.Features;
import slotwise.experiment.code.GivenCode;
import slotwise.experiment.code.JavaSource;
import slotwise.experiment.code.UserCode;

/**
 * The settings of an experiment: its kind's defaults, overlaid by a base, the user's file and the
 * command line. It is immutable, and each {@code with} checks the value and gives a changed copy.
 */
public final class Config {
  private static final String SET = "--set";

  private final ConfigSchema schema;
  private final List<ConfigSchema> allSchemas;
  private final Map<String, Setting> byKey;
  private final Map<String, Source> sources;

  /** By name. It may hold more than the settings name. */
  private final Map<String, UserCode> code;

  /** Who gave a key its value. */
  enum Source {
    /** A default, a bundled config, or the config that a run saved. */
    SLOTWISE,
    /** A user's file or program. */
    USER,
    /** An option of the command that is running. */
    OPTION
  }

  Config(
      ConfigSchema schema,
      List<ConfigSchema> allSchemas,
      Map<String, Setting> byKey,
      Map<String, Source> sources,
      Map<String, UserCode> code) {
    this.code = code;
    this.schema = schema;
    this.allSchemas = allSchemas;
    this.byKey = byKey;
    this.sources = sources;
  }

  /** The keys of this config's kind of environment. */
  public ConfigSchema schema() {
    return schema;
  }

  public <T> T get(Key<T> key) {
    return key.type().read(setting(key));
  }

  /** The value of a key that may be missing, such as one that has no default. */
  public <T> Optional<T> find(Key<T> key) {
    return Optional.ofNullable(byKey.get(key.name())).map(key.type()::read);
  }

  public <T> Config with(Key<T> key, T value) {
    Setting written = key.type().write(key.name(), value, SET);
    Map<String, Setting> layer = Map.of(key.name(), written);
    return written.items().stream().filter(UserCode::isName).allMatch(code::containsKey)
        ? Overlay.merge(this, layer, Path.of(""), false, setting -> Source.USER)
        : CodeOverlay.merge(this, layer, Path.of(""), false, setting -> Source.USER);
  }

  /**
   * Uses a cost that this program supplies, in place of a Java file.
   *
   * @param name what results and the run's config call it
   * @param cost threads share it
   */
  public Config withObjective(String name, Objective cost) {
    return withGiven("objective", name, () -> cost);
  }

  /** The same for features. The supplier is called for each instance that a thread needs. */
  public Config withFeatures(String name, Supplier<? extends Features<?>> features) {
    return withGiven(TrainingKeys.FEATURES.name(), name, features);
  }

  private Config withGiven(String key, String name, Supplier<?> instances) {
    var given = new GivenCode(name + GivenCode.SUFFIX, instances);
    return Overlay.merge(
            this,
            Map.of(key, new Setting(key, given.name(), SET)),
            Path.of(""),
            false,
            setting -> Source.USER)
        .withCode(List.of(given));
  }

  /** The same config with these classes in place of any of their names. */
  public Config withCode(Collection<? extends UserCode> classes) {
    Map<String, UserCode> all = new HashMap<>(code);
    classes.forEach(one -> all.put(one.name(), one));
    return new Config(schema, allSchemas, byKey, sources, all);
  }

  /** The user's class that a setting calls by this name. */
  public UserCode code(String name) {
    UserCode held = code.get(name);
    if (held == null) {
      throw new InputException(
          name.endsWith(GivenCode.SUFFIX)
              ? "The config names "
                  + name
                  + ", which a Java program gave it. Only such a program can run this config."
              : "A saved config names " + name + ", which is run only if you name it yourself.");
    }
    return held;
  }

  /** The users' classes that the settings name. */
  public List<UserCode> code() {
    return byKey.values().stream().flatMap(this::codeIn).distinct().toList();
  }

  /** Those of them that are files, as they were when the config was read. */
  public List<JavaSource> javaSources() {
    return code().stream()
        .filter(JavaSource.class::isInstance)
        .map(JavaSource.class::cast)
        .toList();
  }

  Stream<UserCode> codeIn(Setting setting) {
    return setting.items().stream().map(code::get).filter(Objects::nonNull);
  }

  Map<String, UserCode> heldCode() {
    return code;
  }

  boolean takesCode(Setting setting) {
    return schema.find(setting.key()).filter(key -> key.type().takesCode()).isPresent();
  }

  /** Applies KEY=VALUE assignments. Of two for one key, the later wins. */
  public Config with(String... assignments) {
    return with(List.of(assignments));
  }

  public Config with(List<String> assignments) {
    return with(SET, Path.of(""), assignments);
  }

  /** The same where messages say that they come from this place, and paths start at this folder. */
  public Config with(String place, Path folder, List<String> assignments) {
    return with(place, folder, assignments, Source.USER);
  }

  /** The same for a command's option, whose keys must take effect in that command. */
  public Config withOption(String option, List<String> assignments) {
    return with(option, Path.of(""), assignments, Source.OPTION);
  }

  private Config with(String option, Path folder, List<String> assignments, Source source) {
    Map<String, Setting> layer = new LinkedHashMap<>();
    for (String assignment : assignments) {
      int equals = assignment.indexOf('=');
      if (equals < 0) {
        throw new InputException(
            "--set " + assignment + ": write KEY=VALUE, such as train.iterations=100.");
      }
      String key = assignment.substring(0, equals).strip();
      String value = assignment.substring(equals + 1);
      boolean isFile = schema.find(key).filter(Key::isFile).isPresent();
      layer.put(
          key, isFile ? new Setting(key, value, option) : ConfigYaml.readValue(key, value, option));
    }
    TrainingKeys.implyAlgorithm(layer, schema);
    return CodeOverlay.merge(this, layer, folder, false, setting -> source);
  }

  /** Whether neither the user nor a base has set the key. */
  public boolean isDefault(Key<?> key) {
    return setting(key).place().equals(schema.root().name());
  }

  /**
   * Takes from a bundled config of this kind what it sets in these sections, where this one has
   * defaults.
   */
  public Config withDefaultsOf(String bundled, String... sections) {
    Map<String, Setting> layer = new BundledConfig(bundled).settings();
    layer
        .keySet()
        .removeIf(
            key ->
                !List.of(sections).contains(Key.sectionOf(key))
                    || !isDefault(schema.find(key).orElseThrow()));
    return Overlay.merge(this, layer, Path.of(""), false, setting -> Source.SLOTWISE);
  }

  public Config withWorkload(Path file) {
    return with(WorkloadKeys.FILE, Optional.of(file.toAbsolutePath()));
  }

  /** The first file is the workload. Training on a log also learns from the others. */
  public Config withWorkloads(List<Path> files) {
    if (files.size() > 1 && !schema.keys().contains(WorkloadKeys.OTHER_FILE)) {
      throw new InputException(
          "--workload is given %d times, but only a config for job logs, such as hpc-log, trains on several files."
              .formatted(files.size()));
    }
    Config config = withWorkload(files.get(0));
    for (Path file : files.subList(1, files.size())) {
      List<String> taken = config.namesIn(WorkloadKeys.OTHER_FILE.section());
      String name =
          IntStream.iterate(2, n -> n + 1)
              .mapToObj(n -> "log" + n)
              .filter(free -> !taken.contains(free))
              .findFirst()
              .orElseThrow();
      config = config.with(WorkloadKeys.OTHER_FILE.named(name), Optional.of(file.toAbsolutePath()));
    }
    return config;
  }

  /** Loads a config file that this one names. */
  public Config loadOther(Path file) {
    return new ConfigLoader(allSchemas).load(file);
  }

  public Optional<Path> workloadFile() {
    return get(WorkloadKeys.FILE);
  }

  /** Whether eval runs all of a log or trace, and not only its test part. */
  public boolean evaluatesWholeFile() {
    return find(WorkloadKeys.PART).equals(Optional.of("all"));
  }

  /** An error that gives the key, its value and its place. The problem follows a "but". */
  public InputException error(Key<?> key, String problem) {
    return setting(key).error(problem);
  }

  /** Every file that the config reads, by its key. */
  public Map<String, Path> files() {
    Map<String, Path> files = new LinkedHashMap<>();
    for (Setting setting : byKey.values()) {
      if (schema.find(setting.key()).filter(Key::isFile).isPresent()) {
        ValueType.FILE.read(setting).ifPresent(file -> files.put(setting.key(), file));
      }
    }
    return files;
  }

  /** The same with only the names of its files, since a folder may name a person or a site. */
  public Config withoutFolders() {
    Map<String, Setting> shareable = new LinkedHashMap<>(byKey);
    files()
        .forEach(
            (key, file) ->
                shareable.computeIfPresent(
                    key, (unused, path) -> path.withText(file.getFileName().toString())));
    return new Config(schema, allSchemas, shareable, sources, code);
  }

  /** The first of the other config's settings whose value is not the same here. */
  public Optional<Setting> firstDifferenceIn(Config other) {
    return other.byKey.values().stream().filter(theirs -> !holds(theirs)).findFirst();
  }

  /** Whether the setting's key has its value here, however the value is spelled. */
  public boolean holds(Setting setting) {
    Setting ours = byKey.get(setting.key());
    return ours != null && valueOf(ours).equals(valueOf(setting));
  }

  /**
   * Each key's value. Configs that differ only in spelling, as 0.5 and 0.50 do, give equal maps.
   */
  public Map<String, Object> values() {
    return byKey.values().stream().collect(Collectors.toMap(Setting::key, this::valueOf));
  }

  private Object valueOf(Setting setting) {
    return schema.find(setting.key()).orElseThrow().type().read(setting);
  }

  /** The settings that the user chose, as against those that came with Slotwise or a run. */
  public List<Setting> chosen() {
    return byKey.values().stream().filter(setting -> sourceOf(setting) != Source.SLOTWISE).toList();
  }

  public boolean isOption(Setting setting) {
    return sourceOf(setting) == Source.OPTION;
  }

  /** The same as a run saves it, so that none of its keys is refused for having no effect. */
  public Config asSaved() {
    return new Config(schema, allSchemas, byKey, Map.of(), code);
  }

  /**
   * The other config, which must be of the same kind, with the settings that were chosen here. It
   * brings none of its own code.
   */
  public Config over(Config other) {
    Map<String, Setting> merged = new LinkedHashMap<>(other.byKey);
    chosen().forEach(setting -> merged.put(setting.key(), setting));
    return new Config(schema, allSchemas, merged, sources, code);
  }

  Source sourceOf(Setting setting) {
    return sources.getOrDefault(setting.key(), Source.SLOTWISE);
  }

  /** Every key with its value, so that the text alone gives the same config. */
  public String toYaml() {
    String base = schema == allSchemas.get(0) ? "" : "base: " + schema.root().name() + "\n";
    return base + ConfigYaml.write(byKey.values());
  }

  /** The key's value as it was written, with its place. */
  public Setting setting(Key<?> key) {
    Setting written = byKey.get(key.name());
    if (written != null) {
      return written;
    }
    if (schema.find(key.name()).isEmpty() || key.defaultText().equals(Key.NO_DEFAULT)) {
      throw new IllegalArgumentException("This " + schema.name() + " config has no " + key + ".");
    }
    return schema.defaultOf(key);
  }

  /** The settings whose keys start so, in the order they were written. */
  public List<Setting> under(String prefix) {
    return byKey.values().stream().filter(setting -> setting.key().startsWith(prefix)).toList();
  }

  /** The names that the user gave to the entries of a section, in the order they were written. */
  public List<String> namesIn(String section) {
    return under(section + ".").stream()
        .map(setting -> setting.key().split("\\.", -1)[1])
        .distinct()
        .toList();
  }

  List<ConfigSchema> allSchemas() {
    return allSchemas;
  }
}
