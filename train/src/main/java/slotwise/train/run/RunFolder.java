package slotwise.train.run;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.FileErrors;
import slotwise.env.InputException;
import slotwise.env.io.WholeFile;

/** The folder of one training run, locked for as long as it is open. */
public final class RunFolder implements AutoCloseable {
  public static final String CONFIG = "config.yaml";
  public static final String BEST_POLICY = "best.policy";
  public static final String CHECKPOINT = "run.checkpoint";
  public static final String REPORT = "report.html";
  public static final String METRICS = "metrics.csv";

  public static final String SOURCES = "sources.json";
  private static final String LOCK = ".lock";
  private static final String START = "start.policy";
  private static final String LAST_POLICY = "last.policy";
  private static final String SUMMARY = "summary.json";
  private static final String EVENTS = "events.out.tfevents.slotwise";
  private static final List<String> FILES =
      List.of(
          CONFIG,
          BEST_POLICY,
          CHECKPOINT,
          REPORT,
          METRICS,
          SOURCES,
          LOCK,
          START,
          LAST_POLICY,
          SUMMARY,
          EVENTS);

  private final Path path;
  private final Closeable lock;

  private RunFolder(Path path) throws IOException {
    this.path = path;
    lock = FolderLock.take(path.resolve(LOCK));
  }

  /**
   * Makes the folder with its first files, and any policy to start from, already inside it.
   *
   * @param files texts by name. The config goes last, because it is what makes a folder resumable
   */
  public static RunFolder create(
      Path path, Map<String, String> files, Optional<SavedPolicy> start) {
    Path target = path.toAbsolutePath().normalize();
    try {
      if (Files.exists(target)) {
        return claim(path, files, start);
      }
      Path draft =
          target.resolveSibling("." + target.getFileName() + "." + ProcessHandle.current().pid());
      try {
        Files.createDirectories(draft);
        fill(draft, files, start);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        files.keySet().forEach(name -> draft.resolve(name).toFile().delete());
        draft.resolve(START).toFile().delete();
        draft.toFile().delete();
      }
      return new RunFolder(path.normalize());
    } catch (IOException e) {
      throw cannotMake(path, e);
    } catch (UncheckedIOException e) {
      throw cannotMake(path, Objects.requireNonNull(e.getCause()));
    }
  }

  private static InputException cannotMake(Path path, IOException cause) {
    return new InputException(
        path
            + ": cannot make a run folder here ("
            + FileErrors.reason(cause)
            + "). Choose another --out.");
  }

  /** Takes an existing folder, if it is empty both before and after it is locked. */
  private static RunFolder claim(Path path, Map<String, String> files, Optional<SavedPolicy> start)
      throws IOException {
    Path target = path.normalize();
    if (isEmptyFolder(target)) {
      var folder = new RunFolder(target);
      if (isEmptyFolder(target)) {
        fill(target, files, start);
        return folder;
      }
      folder.close();
    }
    throw new InputException(
        path + " already exists. Choose another --out, or go on with a run there by --resume.");
  }

  private static void fill(Path folder, Map<String, String> files, Optional<SavedPolicy> start) {
    start.ifPresent(policy -> PolicyFile.write(policy, folder.resolve(START)));
    files.forEach((name, text) -> WholeFile.writeString(folder.resolve(name), text));
  }

  public static RunFolder open(Path path) {
    if (!Files.isRegularFile(path.resolve(CONFIG))) {
      throw new InputException(path + " is not a run folder: it has no " + CONFIG + ".");
    }
    try {
      var folder = new RunFolder(path);
      if (folder.hasResultsButNoCheckpoint()) {
        folder.close();
        throw new InputException(
            path
                + " has results but no run.checkpoint, so resuming would write over them. To train on from a policy, use --from.");
      }
      try (Stream<Path> entries = Files.list(path)) {
        entries.filter(WholeFile::isPartial).forEach(left -> left.toFile().delete());
      }
      return folder;
    } catch (IOException e) {
      throw new InputException(
          path + ": cannot go on in this folder (" + FileErrors.reason(e) + ").");
    }
  }

  /** A run writes its first checkpoint before any policy or row of metrics. */
  private boolean hasResultsButNoCheckpoint() throws IOException {
    return !Files.exists(checkpoint())
        && (Stream.of(bestPolicy(), lastPolicy(), summary(), path.resolve(REPORT))
                .anyMatch(Files::exists)
            || (Files.exists(metrics()) && Files.readAllLines(metrics()).size() > 1));
  }

  public Path path() {
    return path;
  }

  public Path config() {
    return path.resolve(CONFIG);
  }

  /** The policy that this run fine-tunes, if it does. */
  public Optional<SavedPolicy> startPolicy() {
    return Optional.of(path.resolve(START)).filter(Files::exists).map(PolicyFile::read);
  }

  /** Whether it holds no more than a config and its sources, as a sweep's run does at first. */
  public boolean isNew() {
    return !Files.exists(checkpoint()) && !Files.exists(path.resolve(START));
  }

  public void keepStartPolicy(SavedPolicy policy) {
    PolicyFile.write(policy, path.resolve(START));
  }

  /** The policy of the last checkpoint, if there has been one. */
  public Optional<SavedPolicy> latestPolicy() {
    return Optional.of(lastPolicy()).filter(Files::exists).map(PolicyFile::read);
  }

  public Path bestPolicy() {
    return path.resolve(BEST_POLICY);
  }

  Path lastPolicy() {
    return path.resolve(LAST_POLICY);
  }

  Path checkpoint() {
    return path.resolve(CHECKPOINT);
  }

  public Path metrics() {
    return path.resolve(METRICS);
  }

  /** The event file of the run's first start, which is number 0, or of a later one. */
  Path events(int start) {
    return path.resolve(start == 0 ? EVENTS : String.format(Locale.ROOT, "%s.%05d", EVENTS, start));
  }

  /** Whether a run keeps, or will keep, a file of its own at this path. */
  public static boolean owns(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    return (FILES.contains(name) || name.startsWith(EVENTS))
        && Stream.of(LOCK, CHECKPOINT).map(file::resolveSibling).anyMatch(Files::exists);
  }

  public Path summary() {
    return path.resolve(SUMMARY);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  /** What a killed start may have left does not count. */
  private static boolean isEmptyFolder(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.allMatch(
          entry -> entry.getFileName().toString().startsWith(LOCK) || WholeFile.isPartial(entry));
    }
  }
}
