package slotwise.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import slotwise.experiment.Kinds;
import slotwise.experiment.Policies;
import slotwise.experiment.config.BundledConfig;
import slotwise.experiment.config.ConfigSchema;
import slotwise.experiment.config.Key;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.result.Fields;
import slotwise.experiment.result.Summary;
import slotwise.experiment.result.Summary.Paragraph;

/** Describes what comes with Slotwise: its configs, pretrained policies, rules and config keys. */
public final class Catalog {
  /** What can be listed. */
  public enum Topic {
    CONFIGS,
    POLICIES,
    RULES,
    KEYS
  }

  private static final int WIDTH = 100;
  private static final int NAME_WIDTH = 30;
  private static final int HELP_WIDTH = 80;
  private static final int HELP_INDENT = 11;

  /** Only a key has a default and allowed values. */
  private record Entry(String name, String description, @Nullable Key<?> key) {
    String text() {
      return key == null
          ? description
          : "%s Default: %s. Allowed: %s.".formatted(description, key.defaultText(), key.allowed());
    }
  }

  private Catalog() {}

  /** The table of several topics gives rules and keys by name alone, to stay short. */
  public static Summary of(List<Topic> topics, List<EnvironmentKind<?, ?, ?>> kinds) {
    List<Paragraph> text = new ArrayList<>();
    List<Fields> rows = new ArrayList<>();
    for (EnvironmentKind<?, ?, ?> kind : kinds) {
      for (Topic topic : topics) {
        List<Entry> entries = entries(topic, kind);
        boolean brief = topics.size() > 1 && (topic == Topic.RULES || topic == Topic.KEYS);
        text.add(paragraph(topic, kind.schema(), entries, brief));
        entries.forEach(entry -> rows.add(row(topic, kind.schema(), entry)));
      }
    }
    return new Summary(text, new Fields().with("entries", rows), rows);
  }

  /**
   * The names of the configs and rules, and the sections of the keys, for the end of a help page.
   */
  public static String forHelp() {
    List<String> lines = new ArrayList<>();
    for (EnvironmentKind<?, ?, ?> kind : Kinds.ALL) {
      ConfigSchema schema = kind.schema();
      lines.addAll(List.of("", "For " + schema.name() + "s:"));
      lines.addAll(helpLines("Configs", schema.bundled().stream().map(BundledConfig::name)));
      lines.addAll(helpLines("Rules", Stream.of(kind.ruleNames())));
      lines.addAll(
          helpLines(
              "Keys",
              schema.keys().stream()
                  .map(key -> key.name().replaceFirst("[.].*", ".*"))
                  .distinct()));
    }
    lines.addAll(
        List.of("", "'slotwise list configs', 'list rules' and 'list keys' explain each of them."));
    return PlainText.of(List.of(Paragraph.of(lines)));
  }

  private static List<String> helpLines(String label, Stream<String> names) {
    return wrapped("  " + label, HELP_INDENT, HELP_WIDTH, names.collect(Collectors.joining(", ")));
  }

  private static List<Entry> entries(Topic topic, EnvironmentKind<?, ?, ?> kind) {
    Stream<BundledConfig> configs = kind.schema().bundled().stream();
    Stream<Entry> entries =
        switch (topic) {
          case CONFIGS ->
              configs.map(config -> new Entry(config.name(), config.description(), null));
          case POLICIES ->
              configs
                  .map(BundledConfig::name)
                  .filter(Policies.pretrained()::contains)
                  .map(
                      name ->
                          new Entry(name, "It was trained with the config " + name + ".", null));
          case RULES ->
              kind.rules().stream().map(rule -> new Entry(rule.name(), rule.description(), null));
          case KEYS ->
              kind.schema().keys().stream().map(key -> new Entry(key.name(), key.help(), key));
        };
    return entries.toList();
  }

  private static Paragraph paragraph(
      Topic topic, ConfigSchema schema, List<Entry> entries, boolean brief) {
    String name = Key.nameOf(topic);
    String hint =
        brief ? " (explained by 'slotwise list %s %s')".formatted(name, schema.root().name()) : "";
    List<String> lines = new ArrayList<>();
    lines.add("The %s for %ss%s:".formatted(name, schema.name(), hint));
    if (brief) {
      lines.addAll(
          wrapped(
              "  ", 2, WIDTH, entries.stream().map(Entry::name).collect(Collectors.joining(", "))));
    } else {
      entries.forEach(
          entry ->
              lines.addAll(wrapped("  " + entry.name() + "  ", NAME_WIDTH, WIDTH, entry.text())));
    }
    return Paragraph.of(lines);
  }

  /** The text after a label, in lines that are all indented to the same column. */
  private static List<String> wrapped(String label, int indent, int width, String text) {
    List<String> lines = new ArrayList<>();
    String line = label + " ".repeat(Math.max(0, indent - label.length()));
    for (String word : text.split(" ", -1)) {
      if (line.length() + word.length() > width) {
        lines.add(line.stripTrailing());
        line = " ".repeat(indent);
      }
      line += word + " ";
    }
    lines.add(line.stripTrailing());
    return lines;
  }

  private static Fields row(Topic topic, ConfigSchema schema, Entry entry) {
    Optional<Key<?>> key = Optional.ofNullable(entry.key());
    return new Fields()
        .with("topic", Key.nameOf(topic))
        .with("environment", schema.name())
        .with("name", entry.name())
        .with("description", entry.description())
        .with("default", key.map(Key::defaultText))
        .with("allowed", key.map(Key::allowed));
  }
}
