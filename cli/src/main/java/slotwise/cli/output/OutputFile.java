package slotwise.cli.output;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import slotwise.env.InputException;

/** Checks, before any work, a file that a command is to write. */
public final class OutputFile {
  private OutputFile() {}

  /** It may replace only a file of its own kind, so a slip cannot cost a policy or a config. */
  public static void check(String option, Path file, String extension) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null
        || !Files.isDirectory(folder)
        || (Files.exists(file) && !Files.isRegularFile(file))) {
      throw new InputException(option + " " + file + ": name a file in a folder that exists.");
    }
    if (Files.exists(file) && !file.toString().toLowerCase(Locale.ROOT).endsWith(extension)) {
      throw new InputException(
          option
              + " "
              + file
              + " would overwrite a file of another kind. Name a "
              + extension
              + " file.");
    }
  }
}
