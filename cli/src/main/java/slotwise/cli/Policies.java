package slotwise.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.InputException;
import slotwise.experiment.Configs;

/** Finds the policy that a user names: a pretrained one, or else a file. */
final class Policies {
  private Policies() {}

  static SavedPolicy read(String nameOrPath) throws IOException {
    if (Configs.bundledNames().contains(nameOrPath)) {
      try (InputStream in = bundled(nameOrPath)) {
        if (in != null) {
          return PolicyFile.read(in.readAllBytes(), nameOrPath);
        }
      }
    }
    Path path = Path.of(nameOrPath);
    if (Files.isDirectory(path)) {
      throw new InputException(
          path + " is a folder. Name a policy in it, such as " + path.resolve("best.policy") + ".");
    }
    if (!Files.exists(path)) {
      throw new InputException(
          nameOrPath
              + " is neither a file nor a pretrained policy ("
              + String.join(", ", pretrained())
              + ").");
    }
    return PolicyFile.read(path);
  }

  static List<String> pretrained() {
    return Configs.bundledNames().stream()
        .filter(name -> Policies.class.getResource(resource(name)) != null)
        .toList();
  }

  private static @Nullable InputStream bundled(String name) {
    return Policies.class.getResourceAsStream(resource(name));
  }

  private static String resource(String name) {
    return "/slotwise/models/" + name + ".policy";
  }
}
