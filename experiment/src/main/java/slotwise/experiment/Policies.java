package slotwise.experiment;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.InputException;
import slotwise.experiment.config.BundledConfig;

/** Finds the policy that a user names: a pretrained one, or else a file. */
public final class Policies {
  private Policies() {}

  public static SavedPolicy read(String nameOrPath) {
    if (isPretrained(nameOrPath)) {
      return new BundledConfig(nameOrPath).policy();
    }
    Path path = Path.of(nameOrPath);
    if (Files.isDirectory(path)) {
      throw new InputException(
          path + " is a folder. Name a policy in it, such as " + path.resolve("best.policy") + ".");
    }
    if (!Files.exists(path)) {
      throw new InputException(
          "%s is neither a file nor a pretrained policy (%s)."
              .formatted(nameOrPath, String.join(", ", pretrained())));
    }
    return PolicyFile.read(path);
  }

  /** Each pretrained policy has the name of the config that trained it. */
  public static List<String> pretrained() {
    return Configs.bundledNames().stream().filter(Policies::isPretrained).toList();
  }

  /** Asks no config, since declaring all their keys would slow the quickest commands. */
  private static boolean isPretrained(String name) {
    return name.matches("[a-z-]+") && new BundledConfig(name).hasPolicy();
  }
}
