package slotwise.experiment.sweep;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.agent.file.PolicyFile;
import slotwise.env.FileErrors;
import slotwise.env.InputException;
import slotwise.experiment.Configs;
import slotwise.experiment.Kinds;
import slotwise.experiment.RunSources;
import slotwise.experiment.code.JavaSource;
import slotwise.experiment.config.Config;
import slotwise.train.run.FolderLock;
import slotwise.train.run.RunFolder;

/** The folder of a sweep or a study, locked for as long as it is open. */
public final class SweepFolder implements AutoCloseable {
  /** It stays behind, and so marks the folder as a sweep's. */
  private static final String LOCK = ".sweep";

  private final Path path;
  private final Closeable lock;

  /** The config of a run that an earlier release made here, with the defaults of that time. */
  private Optional<Config> earlier = Optional.empty();

  private SweepFolder(Path path, Closeable lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Takes a new or empty folder, or one whose runs are all among these. So a sweep can grow. */
  static SweepFolder open(Path path, List<Run> runs) throws IOException {
    var folder = new SweepFolder(path, lock(path));
    try {
      folder.requireOnly(runs);
      return folder;
    } catch (IOException | RuntimeException e) {
      folder.close();
      throw e;
    }
  }

  public Path of(Run run) {
    return path.resolve(run.name());
  }

  public Path report() {
    return path.resolve(RunFolder.REPORT);
  }

  /** Whether a sweep or one of its runs keeps, or will keep, a file of its own at this path. */
  public static boolean owns(Path file) {
    String name = String.valueOf(file.getFileName());
    return (name.equalsIgnoreCase(RunFolder.REPORT) && Files.exists(file.resolveSibling(LOCK)))
        || (name.equalsIgnoreCase(RunResult.FILE)
            && Files.exists(file.resolveSibling("../" + LOCK)));
  }

  /** A sweep goes on with the defaults that it began with, so that its runs stay comparable. */
  Config configOf(Run run) {
    Config planned = run.config();
    return earlier
        .filter(saved -> saved.schema().equals(planned.schema()))
        .map(planned::over)
        .orElse(planned)
        .asSaved();
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private static Closeable lock(Path path) {
    try {
      if (Files.exists(path)
          && !Files.exists(path.resolve(LOCK))
          && !(Files.isDirectory(path) && entries(path).isEmpty())) {
        throw new InputException(
            path + " already exists, and is not a sweep's folder. Choose another --out.");
      }
      if (!Files.isDirectory(path)) {
        Files.createDirectories(path);
      }
      return FolderLock.take(path.resolve(LOCK));
    } catch (IOException e) {
      throw new InputException(
          path
              + ": cannot make a sweep's folder here ("
              + FileErrors.reason(e)
              + "). Choose another --out.");
    }
  }

  private void requireOnly(List<Run> runs) throws IOException {
    Map<String, Run> planned = runs.stream().collect(Collectors.toMap(Run::name, run -> run));
    Map<Cell, String> fingerprints = new HashMap<>();
    Map<Path, Config> found = new LinkedHashMap<>();
    for (Path entry : entries(path)) {
      String name = entry.getFileName().toString();
      Path config = entry.resolve(RunFolder.CONFIG);
      if (name.startsWith(".") || !Files.exists(config)) {
        continue; // What a kill left half made, or the user's own files.
      }
      Run run = planned.get(name);
      if (run == null) {
        throw another("this command does not make its run " + name);
      }
      Config saved = Configs.load(config);
      boolean lacksNewKeys = saved.toYaml().lines().count() > Files.readAllLines(config).size();
      if (earlier.isEmpty() && lacksNewKeys) {
        earlier = Optional.of(saved);
      }
      Config now = configOf(run);
      Optional<String> difference = difference(saved, now);
      if (difference.isPresent()) {
        throw another("its run " + name + " has " + difference.get());
      }
      found.put(entry, now);
      Path policy = entry.resolve(RunFolder.BEST_POLICY);
      if (Files.exists(policy)
          && !fingerprints
              .computeIfAbsent(
                  run.cell(), cell -> Kinds.of(now).experiment(now).workloads().fingerprint())
              .equals(PolicyFile.read(policy).origin().workloadSha256())) {
        throw another("the workload has changed since its run " + name + " was trained");
      }
    }
    allowOnlyMended(found);
  }

  /**
   * Refuses a Java file that has changed, unless it had failed in some run. Every run then takes
   * the mended file, and a finished one is tested again, so that all are measured alike.
   */
  private void allowOnlyMended(Map<Path, Config> runs) throws IOException {
    Set<String> failed = new HashSet<>();
    Map<Path, List<JavaSource>> changed = new LinkedHashMap<>();
    for (Map.Entry<Path, Config> run : runs.entrySet()) {
      RunSources own = RunSources.of(run.getKey());
      List<JavaSource> files =
          run.getValue().javaSources().stream().filter(own::hasChanged).toList();
      files.stream().map(JavaSource::name).filter(own::hasFailed).forEach(failed::add);
      changed.put(run.getKey(), files);
    }
    changed.forEach(
        (run, files) -> {
          for (JavaSource file : files) {
            if (!failed.contains(file.name())) {
              throw another(
                  file.place() + " differs from the copy in its run " + run.getFileName());
            }
          }
        });
    for (Map.Entry<Path, List<JavaSource>> run : changed.entrySet()) {
      for (JavaSource file : run.getValue()) {
        RunSources.of(run.getKey()).allowMending(file);
        Files.deleteIfExists(run.getKey().resolve(RunResult.FILE));
      }
    }
  }

  /** A workload file may have moved, since its digest is compared too. */
  private static Optional<String> difference(Config saved, Config planned) {
    Config before = saved.withoutFolders();
    Config now = planned.withoutFolders();
    return now.firstDifferenceIn(before)
        .map(setting -> setting.key() + "=" + setting)
        .or(() -> before.firstDifferenceIn(now).map(setting -> "no " + setting.key()));
  }

  private InputException another(String reason) {
    return new InputException(
        path
            + " holds a different sweep: "
            + reason
            + ". Repeat the first command, with more values or seeds if you like, or choose another --out.");
  }

  private static List<Path> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }
}
