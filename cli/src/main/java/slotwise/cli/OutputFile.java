package slotwise.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import slotwise.env.InputException;

/** Checks, before any work, a file that a command is to write. */
public final class OutputFile {
  private OutputFile() {}

  /** As {@link #check(String, Path, String)}, and it may not be one of the command's inputs. */
  public static void check(String option, Path file, String extension, List<Path> inputs)
      throws IOException {
    check(option, file, extension);
    for (Path input : inputs) {
      if (Files.exists(file) && Files.exists(input) && Files.isSameFile(file, input)) {
        throw new InputException(
            option + " " + file + " would overwrite an input. Name another file.");
      }
    }
  }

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
