package slotwise.experiment;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import slotwise.env.InputException;
import slotwise.env.io.WholeFile;
import slotwise.experiment.code.JavaSource;
import slotwise.experiment.config.Config;
import slotwise.experiment.result.Json;
import slotwise.train.run.RunFolder;

/**
 * The copies of users' Java files in a run folder, and the list of where each came from. A run goes
 * on with the very text that it began with, unless that text has failed and been mended.
 */
public final class RunSources {
  /**
   * @param original the absolute path of the user's own file
   * @param failed the absolute path of the file that a failure's message named, if there was one
   */
  private record Entry(String sha256, String original, @Nullable String failed) {}

  private record Listing(@Nullable Map<String, Entry> files) {}

  private final Path folder;
  private final Map<String, Entry> entries = new TreeMap<>();

  private RunSources(Path folder) {
    this.folder = folder;
  }

  /** Those of a run folder, which may have none. */
  public static RunSources of(Path folder) throws IOException {
    var sources = new RunSources(folder);
    Path file = folder.resolve(RunFolder.SOURCES);
    if (Files.exists(file)) {
      Map<String, Entry> listed = Json.read(file, Listing.class).files();
      if (listed == null
          || listed.values().stream().anyMatch(entry -> entry == null || entry.original == null)) {
        throw new InputException(file + " is damaged. Delete it, and it will be made again.");
      }
      sources.entries.putAll(listed);
    }
    return sources;
  }

  /** The files with which a new run's folder begins, by name. Its config comes last. */
  public static Map<String, String> filesOfNewRun(Config config) {
    Map<String, String> files = new LinkedHashMap<>();
    Map<String, Entry> entries = new TreeMap<>();
    for (JavaSource source : config.javaSources()) {
      files.put(source.name(), source.text());
      entries.put(source.name(), new Entry(source.sha256(), source.path(), null));
    }
    if (!entries.isEmpty()) {
      files.put(RunFolder.SOURCES, Json.text(new Listing(entries)));
    }
    files.put(RunFolder.CONFIG, config.toYaml());
    return files;
  }

  /**
   * The run's own config, with the user's file in place of each copy that it equals or mends. A
   * message then names the file that the user works on.
   */
  Config config(Consumer<String> onMessage) {
    Config config = Configs.load(folder.resolve(RunFolder.CONFIG));
    List<JavaSource> originals = new ArrayList<>();
    for (JavaSource copy : config.javaSources()) {
      Entry entry = entries.get(copy.name());
      if (entry == null
          || hasChanged(copy)
          || !Path.of(entry.original).endsWith(copy.name())
          || !Files.isRegularFile(Path.of(entry.original))) {
        continue;
      }
      JavaSource original = JavaSource.read(Path.of(entry.original));
      if (!hasChanged(original) || entry.original.equals(entry.failed)) {
        originals.add(original);
      } else {
        onMessage.accept(
            "Note: %s has changed since the run began. The run goes on with its own copy, %s."
                .formatted(original.place(), copy.place()));
      }
    }
    return config.withCode(originals);
  }

  /** Whether the run was made with another text of this file. */
  public boolean hasChanged(JavaSource source) {
    Entry entry = entries.get(source.name());
    return entry != null && !source.sha256().equals(entry.sha256);
  }

  /** Whether the run's text of this file has failed. */
  public boolean hasFailed(String name) {
    Entry entry = entries.get(name);
    return entry != null && entry.failed != null;
  }

  /** Refuses a config with a changed file, unless that file had failed. */
  void check(Config config) {
    for (JavaSource source : config.javaSources()) {
      if (hasChanged(source) && !hasFailed(source.name())) {
        throw new InputException(
            "%s has changed since the run in %s began. Undo the change, or start a new run."
                .formatted(source.place(), folder));
      }
    }
  }

  /** Makes the config's mended files the run's own, and lists again any that are not listed. */
  void takeMended(Config config, Consumer<String> onMessage) {
    for (JavaSource source : config.javaSources()) {
      Entry entry = entries.get(source.name());
      if (entry == null) {
        save(source.name(), new Entry(source.sha256(), source.path(), null));
      } else if (hasChanged(source)) {
        WholeFile.writeString(folder.resolve(source.name()), source.text());
        save(source.name(), new Entry(source.sha256(), entry.original, null));
        onMessage.accept("The run goes on with the mended " + source.place() + ".");
      }
    }
  }

  /** Lets the next resumption take another text of this file. */
  public void allowMending(JavaSource source) {
    Entry entry = entries.get(source.name());
    if (entry != null) {
      save(source.name(), new Entry(entry.sha256, entry.original, source.path()));
    }
  }

  private void save(String name, Entry entry) {
    entries.put(name, entry);
    Json.write(folder.resolve(RunFolder.SOURCES), new Listing(entries));
  }
}
