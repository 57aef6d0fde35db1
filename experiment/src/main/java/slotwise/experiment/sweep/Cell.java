package slotwise.experiment.sweep;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import slotwise.env.Sha256;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;

/**
 * One config of a sweep.
 *
 * @param labels what sets it apart from the other cells, by key, in words that may be shared
 */
public record Cell(Map<String, String> labels, Config config) {
  private static final Pattern UNSAFE = Pattern.compile("[^A-Za-z0-9._+-]");
  private static final int MAX_NAME = 180;

  /** Such as "workload.arrivalRate=0.3 network.hidden=[32, 32]". */
  public String title() {
    return labels.entrySet().stream()
        .map(label -> label.getKey() + "=" + label.getValue())
        .collect(Collectors.joining(" "));
  }

  /** The values alone, such as "0.3, [32, 32]". */
  public String values() {
    return String.join(", ", labels.values());
  }

  public String label(String key) {
    return Objects.requireNonNull(labels.get(key), key);
  }

  public Cell without(String key) {
    Map<String, String> others = new LinkedHashMap<>(labels);
    others.remove(key);
    return new Cell(others, config);
  }

  /** Its runs, with seeds that count up from the config's. */
  public List<Run> runs(int seeds) {
    long first = config.get(TrainingKeys.SEED);
    return IntStream.range(0, seeds).mapToObj(index -> new Run(this, first + index)).toList();
  }

  /** A file name that is safe anywhere. If that loses anything, a digest keeps it distinct. */
  String folderName() {
    List<String> parts = new ArrayList<>();
    boolean exact = true;
    for (Map.Entry<String, String> label : labels.entrySet()) {
      String key = label.getKey();
      String value = label.getValue().replaceAll("^\\[|]$", "").replace(", ", "+");
      exact &= !UNSAFE.matcher(key + value).find();
      parts.add(UNSAFE.matcher(key).replaceAll("_") + "=" + UNSAFE.matcher(value).replaceAll("_"));
    }
    String name = String.join(",", parts);
    return exact && name.length() <= MAX_NAME
        ? name
        : name.substring(0, Math.min(name.length(), MAX_NAME))
            + "-"
            + Sha256.hex(title()).substring(0, 8);
  }
}
