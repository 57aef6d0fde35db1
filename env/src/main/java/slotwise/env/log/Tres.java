package slotwise.env.log;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import slotwise.env.io.NumberParser;
import slotwise.env.io.TableReader;

/**
 * A list of Slurm's trackable resources, such as cpu=12,mem=62.50G. What it lacks is 0.
 *
 * @param memory in MiB
 */
public record Tres(double cpu, double memory, double gpu, double nodes) {
  /** Empty if the text is no such list. The list cpu=12,gres/gpu=2,gres/gpu:v100=2 has two GPUs. */
  public static Optional<Tres> parse(String list) {
    Map<String, String> amounts = new HashMap<>();
    for (String entry : list.toLowerCase(Locale.ROOT).split(",", -1)) {
      String[] sides = entry.split("=", 2);
      if (sides.length == 2) {
        amounts.put(sides[0], sides[1].toUpperCase(Locale.ROOT));
      } else if (!entry.isEmpty()) {
        return Optional.empty();
      }
    }
    ToDoubleFunction<String> count =
        name -> Math.rint(amount(amounts.getOrDefault(name, ""), NumberParser::count));
    double typedGpus =
        amounts.keySet().stream()
            .filter(name -> name.startsWith("gres/gpu:"))
            .mapToDouble(count)
            .sum();
    var tres =
        new Tres(
            count.applyAsDouble("cpu"),
            amount(amounts.getOrDefault("mem", ""), NumberParser::mebibytes),
            Math.max(count.applyAsDouble("gres/gpu"), typedGpus),
            count.applyAsDouble("node"));
    return Double.isNaN(tres.cpu + tres.memory + tres.gpu + tres.nodes)
        ? Optional.empty()
        : Optional.of(tres);
  }

  public double amount(Resource resource) {
    return switch (resource) {
      case CPU -> cpu;
      case MEMORY -> memory;
      case GPU -> gpu;
    };
  }

  private static double amount(String text, Function<String, OptionalDouble> parse) {
    return TableReader.isUnknown(text) ? 0 : Math.max(0, parse.apply(text).orElse(Double.NaN));
  }
}
