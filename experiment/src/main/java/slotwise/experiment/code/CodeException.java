package slotwise.experiment.code;

import slotwise.env.InputException;

/** A failure of a user's class while it ran. The message gives its file and line. */
public final class CodeException extends InputException {
  private static final long serialVersionUID = 1L;

  private final String fileName;

  CodeException(String fileName, String message) {
    super(message);
    this.fileName = fileName;
  }

  /** The {@link UserCode#name} of the class that failed. */
  public String fileName() {
    return fileName;
  }
}
