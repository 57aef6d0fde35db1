package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import slotwise.experiment.config.BundledConfig;
import slotwise.experiment.config.ConfigSchema;
import slotwise.experiment.config.Key;

/** Keeps docs/keys.md the same as the keys' declarations. */
class KeyReferenceTest {
  private static final Path PAGE = Path.of("../docs/keys.md");
  private static final Path FRESH = Path.of("target/keys.md");

  private static final String INTRODUCTION =
      """
      # Config keys

      <!-- KeyReferenceTest writes this page from the keys' declarations. Do not edit it by hand. -->

      This page lists every key that a [config](configs.md) can hold, and `slotwise list keys` prints the same.
      There are three kinds of environment, each with keys of its own. A config is of the same kind as its `base`,
      which is `deeprm` unless the file names another.

      - Set a key in a YAML file, or on the command line as in `--set network.hidden=64,64`.
      - A list is written `[64, 64]`, and a single value counts as a list of one.
      - `GROUP`, `NAME` and `STAGE` stand for names that you choose. A group's name is letters, digits, `_` and `-`.
        The name of a stage or an application may also hold spaces, has up to 64 characters, and ignores letter case.
      - The defaults are those of each kind's first bundled config. The other bundled configs change some of them.
      """;

  @Test
  void committedPageMatchesTheDeclarations() throws IOException {
    var page = new StringBuilder(INTRODUCTION);
    ConfigKeysTest.schemas().forEach(schema -> describe(schema, page));
    Files.createDirectories(FRESH.getParent());
    Files.writeString(FRESH, page);

    assertThat(PAGE)
        .as("docs/keys.md is stale. Renew it with: cp experiment/target/keys.md docs/keys.md")
        .hasSameTextualContentAs(FRESH, StandardCharsets.UTF_8);
  }

  private static void describe(ConfigSchema schema, StringBuilder page) {
    page.append("\n## Keys of %s configs\n\n".formatted(schema.name()));
    for (BundledConfig config : schema.bundled()) {
      page.append(
          "- [%1$s](../configs/%1$s.yaml): %2$s\n".formatted(config.name(), config.description()));
    }
    String section = "";
    for (Key<?> key : schema.keys()) {
      if (!key.section().equals(section)) {
        section = key.section();
        page.append("\n### %s (%s configs)\n\n".formatted(section, schema.name()));
        page.append("| Key | Default | Allowed values | Meaning |\n|---|---|---|---|\n");
      }
      String usual =
          key.defaultText().equals(Key.NO_DEFAULT) ? Key.NO_DEFAULT : "`" + key.defaultText() + "`";
      page.append(
          "| `%s` | %s | %s | %s |\n"
              .formatted(key.name(), usual, cell(key.allowed()), cell(key.help())));
    }
  }

  private static String cell(String text) {
    return text.replace("|", "\\|").replace("*", "\\*");
  }
}
