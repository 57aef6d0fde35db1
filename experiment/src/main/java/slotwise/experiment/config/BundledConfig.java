package slotwise.experiment.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** A config that comes with Slotwise, and is loaded by its name. */
public record BundledConfig(String name) {
  /** One sentence, which is the comment on the file's first line. */
  public String description() {
    return yaml().lines().findFirst().orElseThrow().substring("# ".length());
  }

  Map<String, Setting> settings() {
    String yaml = yaml();
    // The parser is slow to start, and a root that keeps all the defaults holds only comments.
    return yaml.lines().allMatch(line -> line.startsWith("#"))
        ? new LinkedHashMap<>()
        : ConfigYaml.read(new StringReader(yaml), name);
  }

  private String yaml() {
    try (InputStream in = getClass().getResourceAsStream("/slotwise/configs/" + name + ".yaml")) {
      return new String(Objects.requireNonNull(in, name).readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
