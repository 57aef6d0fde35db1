package slotwise.agent.file;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import slotwise.env.InputException;

/** The policies that come with Slotwise. Each has the name of the config that trained it. */
public final class Pretrained {
  public static final List<String> NAMES =
      List.of("deeprm", "deeprm-paper", "steady", "machines", "hpc-log", "pipelines");

  private Pretrained() {}

  /** The pretrained policy of this name, or else the policy file at this path. */
  public static SavedPolicy orFile(String nameOrPath) {
    if (NAMES.contains(nameOrPath)) {
      return named(nameOrPath);
    }
    Path path = Path.of(nameOrPath);
    if (Files.isDirectory(path)) {
      throw new InputException(
          path + " is a folder. Name a policy in it, such as " + path.resolve("best.policy") + ".");
    }
    if (!Files.exists(path)) {
      throw new InputException(
          "%s is neither a file nor a pretrained policy (%s)."
              .formatted(nameOrPath, String.join(", ", NAMES)));
    }
    return PolicyFile.read(path);
  }

  private static SavedPolicy named(String name) {
    try (InputStream in =
        Pretrained.class.getResourceAsStream("/slotwise/models/" + name + ".policy")) {
      return PolicyFile.read(Objects.requireNonNull(in, name).readAllBytes(), name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
