package slotwise.experiment.config;

import com.google.gson.GsonBuilder;
import java.io.Reader;
import java.io.StringReader;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;
import slotwise.env.InputException;

/**
 * Turns YAML into settings with dotted keys, and back. It reads text only and builds no objects.
 */
final class ConfigYaml {
  private static final int MAX_KEY_LENGTH = 200;

  /** Of all keys and values. Aliases of aliases can make a few lines stand for millions. */
  private static final int MAX_CHARACTERS = 3_000_000;

  private static final Pattern PLAIN = Pattern.compile("[\\w./][\\w./+-]*");

  private final String source;
  private final Map<String, Setting> settings = new LinkedHashMap<>();
  private long characters;

  private ConfigYaml(String source) {
    this.source = source;
  }

  static Map<String, Setting> read(Reader text, String source) {
    var yaml = new ConfigYaml(source);
    Node root = compose(text, source);
    if (root instanceof MappingNode mapping) {
      yaml.flatten("", mapping);
    } else if (root != null) {
      throw new InputException(
          source + ": not a config. A config holds lines such as \"objective: slowdown\".");
    }
    return yaml.settings;
  }

  /** Reads a value from the command line. It is a list if it is in brackets or holds a comma. */
  static Setting readValue(String key, String value, String place) {
    String trimmed = value.strip();
    if (!trimmed.startsWith("[") && !trimmed.contains(",")) {
      return new Setting(key, trimmed, place);
    }
    Node list =
        compose(new StringReader(trimmed.startsWith("[") ? trimmed : "[" + trimmed + "]"), place);
    return setting(key, Objects.requireNonNull(list), place);
  }

  /** Each section is written once, where its first setting is. */
  static String write(Collection<Setting> settings) {
    var yaml = new StringBuilder();
    String section = "";
    Map<String, List<Setting>> sections =
        settings.stream()
            .collect(
                Collectors.groupingBy(
                    setting -> Key.sectionOf(setting.key()),
                    LinkedHashMap::new,
                    Collectors.toList()));
    for (Setting setting : sections.values().stream().flatMap(List::stream).toList()) {
      int dot = setting.key().indexOf('.');
      if (dot > 0 && !setting.key().substring(0, dot).equals(section)) {
        section = setting.key().substring(0, dot);
        yaml.append(section).append(":\n");
      }
      String items =
          setting.items().stream().map(ConfigYaml::quoted).collect(Collectors.joining(", "));
      yaml.append(dot > 0 ? "  " : "").append(setting.key().substring(dot + 1)).append(": ");
      yaml.append(setting.isList() ? "[" + items + "]" : items).append('\n');
    }
    return yaml.toString();
  }

  private static String quoted(String text) {
    return PLAIN.matcher(text).matches()
        ? text
        : new GsonBuilder().disableHtmlEscaping().create().toJson(text); // JSON strings are YAML.
  }

  private static @Nullable Node compose(Reader text, String source) {
    var options = new LoaderOptions();
    try {
      return new Composer(new ParserImpl(new StreamReader(text), options), new Resolver(), options)
          .getSingleNode();
    } catch (MarkedYAMLException e) {
      throw new InputException(
          source
              + ", line "
              + (e.getProblemMark().getLine() + 1)
              + ": not valid YAML: "
              + e.getProblem()
              + ".");
    } catch (YAMLException e) {
      throw new InputException(source + ": not valid YAML: " + e.getMessage() + ".");
    }
  }

  private void flatten(String prefix, MappingNode mapping) {
    for (NodeTuple entry : mapping.getValue()) {
      String place = source + ", line " + (entry.getKeyNode().getStartMark().getLine() + 1);
      String key = prefix + scalar(entry.getKeyNode(), "a key", place);
      Node value = entry.getValueNode();
      characters +=
          key.length()
              + (value instanceof MappingNode
                  ? 0
                  : value.getEndMark().getIndex() - value.getStartMark().getIndex());
      if (characters > MAX_CHARACTERS) {
        throw new InputException(
            source
                + ": with its aliases written out, it is far too large for a config. Use fewer aliases.");
      }
      if (value instanceof MappingNode section && key.length() < MAX_KEY_LENGTH) {
        flatten(key + ".", section);
      } else if (settings.put(key, setting(key, value, place)) != null) {
        throw new InputException(place + ": " + key + " is set twice. Remove one.");
      }
    }
  }

  private static Setting setting(String key, Node value, String place) {
    return value instanceof SequenceNode list
        ? new Setting(
            key,
            list.getValue().stream()
                .map(item -> scalar(item, "each item of " + key, place))
                .toList(),
            true,
            place)
        : new Setting(key, scalar(value, key, place), place);
  }

  private static String scalar(Node node, String what, String place) {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue();
    }
    throw new InputException(place + ": " + what + " must be a plain value.");
  }
}
