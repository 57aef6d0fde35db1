package slotwise.env.site;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import slotwise.env.InputException;
import slotwise.env.io.TableReader;
import slotwise.env.io.WhitespaceReader;

/**
 * A line of slurm.conf, or what scontrol shows of one node or partition. Keys are in lower case.
 *
 * @param place the file and line, for messages
 */
record SlurmRecord(Map<String, String> values, String place) {
  private static final Pattern PAIR =
      Pattern.compile(
          "(?<![^ ])([\\w.]{1,100}+) ?=(?: (?=[^ =]++(?: |$)))?(?:\"([^\"]*+)\"|([^ ]*+))");
  // On one line, scontrol shows a node's kernel with a # that starts no comment.
  private static final Pattern COMMENT =
      Pattern.compile("(?<!\\\\)#(?!.* RealMemory=\\d+ AllocMem=).*");
  private static final int MAX_FILES = 1_000;
  private static final int MAX_DEPTH = 10;

  /** A record for each line that has a setting, with included files in their places. */
  static List<SlurmRecord> read(Path file) {
    List<SlurmRecord> records = new ArrayList<>();
    read(file, records, new ArrayList<>(), 0);
    return records;
  }

  /** The first key, which says what the record describes. */
  String kind() {
    return values.keySet().iterator().next();
  }

  String text(String key) {
    return values.getOrDefault(key.toLowerCase(Locale.ROOT), "");
  }

  boolean has(String key) {
    return !text(key).isEmpty();
  }

  long whole(String key, long fallback) {
    if (has(key) && !text(key).matches("-?\\d{1,10}")) {
      throw error("%s is %.40s, but must be a whole number.".formatted(key, text(key)));
    }
    return has(key) ? Long.parseLong(text(key)) : fallback;
  }

  /** This record's values, and the other's where it has none. */
  SlurmRecord over(SlurmRecord defaults) {
    Map<String, String> all = new LinkedHashMap<>(values);
    defaults.values.forEach(all::putIfAbsent);
    return new SlurmRecord(all, place);
  }

  InputException error(String problem) {
    return new InputException(place + ": " + problem);
  }

  private static void read(Path file, List<SlurmRecord> records, List<Path> files, int depth) {
    files.add(file);
    try (var lines = new WhitespaceReader(file)) {
      var text = new StringBuilder();
      while (lines.next()) {
        text.append(
            COMMENT.matcher(String.join(" ", lines.cells())).replaceFirst("").stripTrailing());
        if (!text.isEmpty() && text.charAt(text.length() - 1) == '\\') {
          text.setCharAt(text.length() - 1, ' ');
          text.setLength(
              text.length() - (text.length() > 1 && text.charAt(text.length() - 2) == ',' ? 1 : 0));
          continue;
        }
        String line = text.toString();
        text.setLength(0);
        if (!line.regionMatches(true, 0, "include ", 0, "include ".length())) {
          parse(line, file + ", line " + lines.line()).ifPresent(records::add);
        } else if (depth == MAX_DEPTH || files.size() == MAX_FILES) {
          throw lines.error(
              "the Include lines go round in a circle, or name over " + MAX_FILES + " files.");
        } else {
          read(included(line.substring("include ".length()), lines), records, files, depth + 1);
        }
      }
    }
  }

  /** A copy beside the including file comes first, since both may have left their cluster. */
  private static Path included(String name, TableReader lines) {
    Path beside = lines.path().resolveSibling(name.substring(name.lastIndexOf('/') + 1));
    Path named = lines.path().resolveSibling(name);
    if (!Files.exists(beside) && !Files.exists(named)) {
      throw lines.error(
          "it includes " + name + ", which is not there. Put a copy beside this file.");
    }
    return Files.exists(named) && !(Path.of(name).isAbsolute() && Files.exists(beside))
        ? named
        : beside;
  }

  private static Optional<SlurmRecord> parse(String line, String place) {
    Map<String, String> values = new LinkedHashMap<>();
    for (Matcher pair = PAIR.matcher(line); pair.find(); ) {
      values.put(
          pair.group(1).toLowerCase(Locale.ROOT),
          Objects.requireNonNullElse(pair.group(2), pair.group(3)));
    }
    return values.isEmpty() ? Optional.empty() : Optional.of(new SlurmRecord(values, place));
  }
}
