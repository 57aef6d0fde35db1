package slotwise.train.run;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import slotwise.env.InputException;

/** Keeps a second process out of a folder. The system frees the lock when its holder dies. */
public final class FolderLock {
  private FolderLock() {}

  /** Makes the file if need be. Closing the channel frees the lock. */
  public static FileChannel take(Path file) throws IOException {
    var channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!tryLock(channel)) {
      channel.close();
      throw new InputException(
          file.resolveSibling("")
              + ": another process is training in this folder. Wait for it, or stop it.");
    }
    return channel;
  }

  private static boolean tryLock(FileChannel channel) throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException e) {
      return false;
    }
  }
}
