package slotwise.env.log;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a user should know about a log before trusting its replay on a cluster of some size. */
public final class LogWarnings {
  /** Recorded times are not exact, so a job may seem to start before the last has ended. */
  private static final double LEEWAY = 1.05;

  private LogWarnings() {}

  /** What was assumed in reading the log, and where it contradicts the capacity. */
  public static List<String> of(JobLog log, Map<Resource, Integer> capacity) {
    List<String> warnings = new ArrayList<>(log.notes());
    capacity.forEach(
        (resource, amount) -> {
          double peak = log.peak(resource).orElse(0);
          if (peak > LEEWAY * amount) {
            warnings.add(
                String.format(
                    Locale.ROOT,
                    "The capacity for %s is %,d, but by the log's own start times its jobs held %,.0f at once. Unless they shared it, the real cluster was larger than the one replayed.",
                    resource.key(),
                    amount,
                    Math.ceil(peak)));
          }
        });
    if (capacity.containsKey(Resource.GPU)) {
      noGpus(log).ifPresent(warnings::add);
    }
    return warnings;
  }

  /** If no job holds a GPU, says why that may be. */
  public static Optional<String> noGpus(JobLog log) {
    String cause =
        switch (log.format()) {
          case SACCT ->
              " Slurm records GPUs in AllocTRES only if AccountingStorageTRES in slurm.conf lists gres/gpu.";
          case CSV -> " If a column holds them, name it by --set columns.gpu=NAME.";
          default -> "";
        };
    return log.largest(Resource.GPU) > 0
        ? Optional.empty()
        : Optional.of("No job in this log holds a GPU." + cause);
  }
}
