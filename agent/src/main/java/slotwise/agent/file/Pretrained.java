package slotwise.agent.file;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import slotwise.env.InputException;
import slotwise.env.io.Resources;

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
    return PolicyFile.read(
        Resources.bytes(Pretrained.class, "/slotwise/models/" + name + ".policy"), name);
  }
}
