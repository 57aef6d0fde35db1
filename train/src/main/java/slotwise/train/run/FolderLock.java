package slotwise.train.run;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import slotwise.env.InputException;

/** Keeps a second process out of a folder. The system frees the lock when its holder dies. */
public final class FolderLock {
  private FolderLock() {}

  /** Makes the file if need be. Closing the result frees the lock. */
  public static Closeable take(Path file) throws IOException {
    return take(file, "training in this folder");
  }

  /** The same for a holder that is doing something else, in words for the refusal. */
  public static Closeable take(Path file, String doing) throws IOException {
    var channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    try {
      if (tryLock(channel)) {
        return channel;
      }
    } catch (IOException noLocks) {
      channel.close();
      return mark(file.resolveSibling(file.getFileName() + ".held"), doing);
    }
    channel.close();
    throw new InputException(
        file.resolveSibling("") + ": another process is " + doing + ". Wait for it, or stop it.");
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }

  /**
   * Some mounts of Lustre and NFS have no locks. There, only one process can create a given file.
   */
  private static Closeable mark(Path marker, String doing) throws IOException {
    try {
      Files.createFile(marker);
    } catch (FileAlreadyExistsException e) {
      throw new InputException(
          marker
              + " says that another process is "
              + doing
              + ". Wait for it or, if it was killed, delete that file.");
    }
    var removal = new Thread(marker.toFile()::delete);
    Runtime.getRuntime().addShutdownHook(removal);
    return () -> {
      Runtime.getRuntime().removeShutdownHook(removal);
      Files.deleteIfExists(marker);
    };
  }
}
