package slotwise.train.run;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;
import slotwise.agent.file.WholeFile;
import slotwise.env.InputException;

/** The folder of one training run, locked for as long as it is open. */
public final class RunFolder implements AutoCloseable {
  private static final String CONFIG = "config.yaml";

  private final Path path;
  private final FileChannel lock;

  private RunFolder(Path path) throws IOException {
    this.path = path;
    lock =
        FileChannel.open(
            path.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!tryLock(lock)) {
      lock.close();
      throw new InputException(
          path + ": another process is training in this folder. Wait for it, or stop it.");
    }
  }

  /** Makes the folder with its config already inside, so that it can always be resumed. */
  public static RunFolder create(Path path, String config) {
    try {
      if (Files.exists(path) && !isEmptyFolder(path)) {
        throw new InputException(
            path + " already exists. Choose another --out, or go on with a run there by --resume.");
      }
      Path target = path.toAbsolutePath();
      Path draft =
          target.resolveSibling("." + target.getFileName() + "." + ProcessHandle.current().pid());
      if (!Files.exists(target)) {
        Files.createDirectories(draft);
        WholeFile.writeString(draft.resolve(CONFIG), config);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
        return new RunFolder(path);
      }
      var folder = new RunFolder(path);
      WholeFile.writeString(path.resolve(CONFIG), config);
      return folder;
    } catch (IOException e) {
      throw new InputException(
          path + ": cannot make a run folder here (" + e.getMessage() + "). Choose another --out.");
    }
  }

  public static RunFolder open(Path path) {
    if (!Files.isRegularFile(path.resolve(CONFIG))) {
      throw new InputException(path + " is not a run folder: it has no " + CONFIG + ".");
    }
    try {
      return new RunFolder(path);
    } catch (IOException e) {
      throw InputException.unreadable(path, e);
    }
  }

  public Path path() {
    return path;
  }

  public Path config() {
    return path.resolve(CONFIG);
  }

  public Path bestPolicy() {
    return path.resolve("best.policy");
  }

  Path lastPolicy() {
    return path.resolve("last.policy");
  }

  Path checkpoint() {
    return path.resolve("run.checkpoint");
  }

  Path metrics() {
    return path.resolve("metrics.csv");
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

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  private static boolean isEmptyFolder(Path path) throws IOException {
    if (!Files.isDirectory(path)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.findAny().isEmpty();
    }
  }
}
