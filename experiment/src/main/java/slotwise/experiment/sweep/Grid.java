package slotwise.experiment.sweep;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.experiment.Kinds;
import slotwise.experiment.code.JavaSource;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Setting;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.result.Numbers;

/** Turns --vary options into a cell for every combination of their values. */
public final class Grid {
  private static final int MAX_CELLS = 1_000;

  private Grid() {}

  /**
   * The last axis changes fastest. With no axis, the base is the only cell.
   *
   * @param fixed the assignments that the base has already taken from other options
   */
  public static List<Cell> cells(Config base, List<String> fixed, List<String> varied) {
    List<SweepAxis> axes = varied.stream().map(SweepAxis::parse).toList();
    check(axes, fixed);
    List<Map<String, String>> combinations = List.of(Map.of());
    for (SweepAxis axis : axes) {
      combinations = combinations.stream().flatMap(start -> extended(start, axis)).toList();
    }
    List<Cell> cells = combinations.stream().map(values -> cell(base, values)).toList();
    Set<String> names = new HashSet<>();
    Map<Map<String, Object>, Cell> byValues = new HashMap<>();
    for (Cell cell : cells) {
      // Some file systems ignore case.
      if (!names.add(cell.folderName().toLowerCase(Locale.ROOT))) {
        throw new InputException(
            "--vary gives "
                + cell.title()
                + " twice. Name each value once, and give files different names.");
      }
      Cell same = byValues.put(cell.config().values(), cell);
      if (same != null) {
        throw new InputException(
            "--vary gives "
                + same.title()
                + " and "
                + cell.title()
                + ", which are the same config. Keep one of them.");
      }
    }
    return cells;
  }

  /** Whether one of these KEY=VALUE assignments is to the key. Names of stages ignore case. */
  public static boolean sets(List<String> assignments, String key) {
    return assignments.stream().anyMatch(one -> one.split("=", 2)[0].strip().equalsIgnoreCase(key));
  }

  private static void check(List<SweepAxis> axes, List<String> fixed) {
    Set<String> keys = new HashSet<>();
    double cells = 1;
    for (SweepAxis axis : axes) {
      String key = axis.key();
      if (key.equals(TrainingKeys.SEED.name())) {
        throw new InputException(
            "--vary " + key + ": use --seeds N, which counts up from the config's seed.");
      }
      if (!keys.add(key.toLowerCase(Locale.ROOT))) {
        throw new InputException("--vary names " + key + " twice. Give its values in one list.");
      }
      if (sets(fixed, key)) {
        throw new InputException(key + " is both varied and set. Keep one of them.");
      }
      cells *= axis.values().size();
    }
    if (cells > MAX_CELLS) {
      throw new InputException(
          "--vary makes "
              + Numbers.fixed(cells, 0)
              + " cells, and the limit is "
              + MAX_CELLS
              + ". Vary fewer keys or values.");
    }
  }

  private static Stream<Map<String, String>> extended(Map<String, String> start, SweepAxis axis) {
    return axis.values().stream()
        .map(
            value -> {
              Map<String, String> values = new LinkedHashMap<>(start);
              values.put(axis.key(), value);
              return values;
            });
  }

  private static Cell cell(Config base, Map<String, String> values) {
    Config config =
        base.withOption(
            "--vary",
            values.entrySet().stream().map(one -> one.getKey() + "=" + one.getValue()).toList());

    Map<String, String> labels = new LinkedHashMap<>();
    values.forEach((key, value) -> labels.put(key, label(key, value, config)));
    return new Cell(labels, Kinds.of(config).withRecipe(config));
  }

  /** A file goes by its name alone, and a list is spaced one way however it was typed. */
  private static String label(String key, String value, Config config) {
    if (value.contains(JavaSource.SUFFIX)) {
      return config.under(key).stream()
          .filter(setting -> setting.key().equals(key))
          .findAny()
          .map(Setting::toString)
          .orElse(value);
    }
    Path file = config.files().get(key);
    if (file != null) {
      return file.getFileName().toString();
    }
    return value.startsWith("[")
        ? value.replaceAll("\\s*([\\[\\],])\\s*", "$1").replace(",", ", ")
        : value;
  }
}
