package slotwise.experiment.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** A config that comes with Slotwise, and is loaded by its name. */
public record BundledConfig(String name) {
  /** One sentence, which is the comment on the file's first line. */
  public String description() {
    return yaml().lines().findFirst().orElseThrow().substring("# ".length());
  }

  String yaml() {
    try (InputStream in = getClass().getResourceAsStream("/slotwise/configs/" + name + ".yaml")) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
