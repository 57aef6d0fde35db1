package slotwise.env;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Bad input from the user. The message names the place and the way out, and is shown as it is. */
public final class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message);
  }

  /** Explains why a file that the user named could not be read. */
  public static InputException unreadable(Path file, IOException cause) {
    String reason;
    if (cause instanceof NoSuchFileException) {
      reason = "no such file. Check the path";
    } else if (cause instanceof AccessDeniedException) {
      reason = "permission denied";
    } else {
      reason = "cannot be read: " + cause.getMessage();
    }
    return new InputException(file + ": " + reason + ".");
  }
}
