package slotwise.train.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.InputException;
import slotwise.env.io.WholeFile;

/** The folder of one training run, locked for as long as it is open. */
public final class RunFolder implements AutoCloseable {
  public static final String CONFIG = "config.yaml";
  public static final String BEST_POLICY = "best.policy";
  public static final String CHECKPOINT = "run.checkpoint";
  public static final String REPORT = "report.html";
  public static final String METRICS = "metrics.csv";

  private static final String LOCK = ".lock";
  private static final String START = "start.policy";

  private final Path path;
  private final FileChannel lock;

  private RunFolder(Path path) throws IOException {
    this.path = path;
    lock = FolderLock.take(path.resolve(LOCK));
  }

  /** Makes the folder with its config, and any policy to start from, already inside it. */
  public static RunFolder create(Path path, String config, Optional<SavedPolicy> start) {
    Path target = path.toAbsolutePath().normalize();
    try {
      if (Files.exists(target)) {
        return claim(path, config, start);
      }
      Path draft =
          target.resolveSibling("." + target.getFileName() + "." + ProcessHandle.current().pid());
      try {
        Files.createDirectories(draft);
        fill(draft, config, start);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        for (Path left : List.of(draft.resolve(CONFIG), draft.resolve(START), draft)) {
          left.toFile().delete();
        }
      }
      return new RunFolder(path.normalize());
    } catch (IOException | UncheckedIOException e) {
      throw new InputException(
          path + ": cannot make a run folder here (" + e.getMessage() + "). Choose another --out.");
    }
  }

  /** Takes an existing folder, if it is empty both before and after it is locked. */
  private static RunFolder claim(Path path, String config, Optional<SavedPolicy> start)
      throws IOException {
    Path target = path.normalize();
    if (isEmptyFolder(target)) {
      var folder = new RunFolder(target);
      if (isEmptyFolder(target)) {
        fill(target, config, start);
        return folder;
      }
      folder.close();
    }
    throw new InputException(
        path + " already exists. Choose another --out, or go on with a run there by --resume.");
  }

  /** The config goes last, because it is what makes a folder resumable. */
  private static void fill(Path folder, String config, Optional<SavedPolicy> start) {
    start.ifPresent(policy -> PolicyFile.write(policy, folder.resolve(START)));
    WholeFile.writeString(folder.resolve(CONFIG), config);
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
      return folder;
    } catch (IOException e) {
      throw InputException.unreadable(path, e);
    }
  }

  /** A run writes its first checkpoint before any policy or row of metrics. */
  private boolean hasResultsButNoCheckpoint() throws IOException {
    return !Files.exists(checkpoint())
        && (Stream.of(bestPolicy(), lastPolicy(), summary()).anyMatch(Files::exists)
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

  public Path bestPolicy() {
    return path.resolve(BEST_POLICY);
  }

  Path lastPolicy() {
    return path.resolve("last.policy");
  }

  Path checkpoint() {
    return path.resolve(CHECKPOINT);
  }

  public Path metrics() {
    return path.resolve(METRICS);
  }

  Path events() {
    return path.resolve("events.out.tfevents.slotwise");
  }

  public Path summary() {
    return path.resolve("summary.json");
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
      return entries
          .map(entry -> entry.getFileName().toString())
          .allMatch(name -> name.equals(LOCK) || name.matches("\\..*\\.partial"));
    }
  }
}
