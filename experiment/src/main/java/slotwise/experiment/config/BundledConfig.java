package slotwise.experiment.config;

import java.io.StringReader;
import java.util.LinkedHashMap;
import java.util.Map;
import slotwise.env.io.Resources;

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
    return Resources.text(BundledConfig.class, "/slotwise/configs/" + name + ".yaml");
  }
}
