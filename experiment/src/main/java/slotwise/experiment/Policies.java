package slotwise.experiment;

import java.util.List;
import slotwise.agent.file.Pretrained;
import slotwise.agent.file.SavedPolicy;

/** Finds the policy that a user names: a pretrained one, or else a file. */
public final class Policies {
  private Policies() {}

  public static SavedPolicy read(String nameOrPath) {
    return Pretrained.orFile(nameOrPath);
  }

  /** Each pretrained policy has the name of the config that trained it. */
  public static List<String> pretrained() {
    return Pretrained.NAMES;
  }
}
