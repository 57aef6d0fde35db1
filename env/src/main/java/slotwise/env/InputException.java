package slotwise.env;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Bad input from the user. The message names the place and the way out, and is shown as it is. */
public class InputException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public InputException(String message) {
    super(message);
  }

  /** Explains why a file that the user named could not be read. */
  public static InputException unreadable(Path file, IOException cause) {
    String reason =
        cause instanceof NoSuchFileException
            ? "no such file. Check the path"
            : "cannot be read: " + FileErrors.reason(cause);
    return new InputException(file + ": " + reason + ".");
  }
}
