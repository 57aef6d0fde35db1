package slotwise.experiment.config;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;

/** A config that comes with Slotwise, and is loaded by its name. */
public record BundledConfig(String name) {
  /** One sentence, which is the comment on the file's first line. */
  public String description() {
    return yaml().lines().findFirst().orElseThrow().substring("# ".length());
  }

  /** Whether a policy that this config trained comes with Slotwise, under the same name. */
  public boolean hasPolicy() {
    return getClass().getResource(policyResource()) != null;
  }

  public SavedPolicy policy() {
    return PolicyFile.read(bytes(policyResource()), name);
  }

  Map<String, Setting> settings() {
    String yaml = yaml();
    // The parser is slow to start, and a root that keeps all the defaults holds only comments.
    return yaml.lines().allMatch(line -> line.startsWith("#"))
        ? new LinkedHashMap<>()
        : ConfigYaml.read(new StringReader(yaml), name);
  }

  private String policyResource() {
    return "/slotwise/models/" + name + ".policy";
  }

  private String yaml() {
    return new String(bytes("/slotwise/configs/" + name + ".yaml"), StandardCharsets.UTF_8);
  }

  private byte[] bytes(String resource) {
    try (InputStream in = getClass().getResourceAsStream(resource)) {
      return Objects.requireNonNull(in, name).readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
