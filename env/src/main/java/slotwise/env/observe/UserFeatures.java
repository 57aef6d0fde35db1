package slotwise.env.observe;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import slotwise.env.InputException;

/**
 * Inputs that a user's class computes. A policy file holds only their name, digest and width, so
 * they cannot be computed until the class is supplied.
 */
public final class UserFeatures<S> implements ExtraInputs<S> {
  public static final int MAX_WIDTH = 256;

  private final String name;
  private final String sha256;
  private final int width;
  private final transient @Nullable Supplier<? extends Features<S>> code;

  /**
   * @param name that of the source file, without its folder
   * @param sha256 the digest of the source
   * @param code gives an instance for each thread, or is null if the class is not at hand
   */
  public UserFeatures(
      String name, String sha256, int width, @Nullable Supplier<? extends Features<S>> code) {
    this.name = Objects.requireNonNull(name, "its features have no name");
    this.sha256 = Objects.requireNonNull(sha256, "its features have no digest");
    this.width = width;
    this.code = code;
  }

  public String name() {
    return name;
  }

  public String sha256() {
    return sha256;
  }

  public boolean hasCode() {
    return code != null;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public Features<S> newFeatures() {
    if (code == null) {
      throw new InputException(
          "The policy needs the features of %s, which its file does not hold. Supply them with withFeatures."
              .formatted(name));
    }
    return code.get();
  }

  @Override
  public String toString() {
    return name;
  }
}
