package slotwise.experiment.steer;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import slotwise.agent.slurm.OrderFactors;
import slotwise.env.InputException;
import slotwise.env.io.WholeFile;

/**
 * Sets site factors so that each can be put back. A job's earlier factor is on disk before Slurm is
 * told of the new one. The file has a line for each job, with its id and that factor.
 */
final class FactorLedger {
  private static final Pattern LINE = Pattern.compile("\\s*(\\d{1,10})\\s+(-?\\d{1,10})\\s*");

  private final SlurmClient slurm;
  private final Path file;
  private Map<Long, Long> earlier;

  FactorLedger(SlurmClient slurm, Path folder) throws IOException {
    this.slurm = slurm;
    file = folder.resolve("factors.txt");
    earlier = Files.exists(file) ? read(file) : Map.of();
  }

  /** Reads lines of a job's id and its factor. */
  static Map<Long, Long> read(Path lines) throws IOException {
    Map<Long, Long> factors = new HashMap<>();
    for (String line : Files.readAllLines(lines, StandardCharsets.ISO_8859_1)) {
      Matcher job = LINE.matcher(line);
      if (job.matches()) {
        factors.put(Long.parseLong(job.group(1)), Long.parseLong(job.group(2)));
      } else if (!line.isBlank()) {
        throw new IOException(lines + " has a line that is not a job's id and its site factor.");
      }
    }
    return factors;
  }

  /**
   * Has Slurm take these jobs first, and gives any others their earlier factors again. Returns the
   * number of changes.
   */
  int apply(List<Long> order, List<SlurmJob> queue, Predicate<SlurmJob> isSteered)
      throws IOException {
    Map<Long, Long> current = current(queue, isSteered);
    if (current.entrySet().stream()
        .anyMatch(
            job -> OrderFactors.isOurs(job.getValue()) && !earlier.containsKey(job.getKey()))) {
      throw new InputException(
          "Another copy of slotwise steer has set site factors on this cluster. Stop it, and run 'slotwise steer --undo' with its --state folder.");
    }
    Map<Long, Long> wanted =
        OrderFactors.of(order.stream().filter(current::containsKey).toList(), current);
    Map<Long, Long> next = new HashMap<>(earlier);
    next.keySet().retainAll(queue.stream().map(SlurmJob::whole).collect(Collectors.toSet()));
    Map<Long, Long> changes = new LinkedHashMap<>(wanted);
    current.forEach(
        (job, factor) -> {
          if (OrderFactors.isOurs(factor)) {
            changes.putIfAbsent(job, earlier.getOrDefault(job, 0L));
          } else if (wanted.containsKey(job)) {
            next.put(job, factor);
          }
          changes.remove(job, factor);
        });
    save(next);
    slurm.setSiteFactors(changes);
    return changes.size();
  }

  /** Puts back every factor that nobody else has changed since. Returns the number of jobs. */
  int undo(List<SlurmJob> queue, Predicate<SlurmJob> isSteered) throws IOException {
    Map<Long, Long> current = current(queue, isSteered);
    Map<Long, Long> changes = new TreeMap<>();
    for (SlurmJob job : queue) {
      // Slurm shows no factor for a job that is held or runs, though it keeps it.
      long factor = current.getOrDefault(job.whole(), 0L);
      if (!job.hasEnded()
          && (OrderFactors.isOurs(factor) || (factor == 0 && earlier.containsKey(job.whole())))) {
        changes.put(job.whole(), earlier.getOrDefault(job.whole(), 0L));
      }
    }
    slurm.setSiteFactors(changes);
    save(Map.of());
    return changes.size();
  }

  /** The factors that Slurm shows of the jobs that are steered, or once were. */
  private Map<Long, Long> current(List<SlurmJob> queue, Predicate<SlurmJob> isSteered)
      throws IOException {
    Map<Long, Long> shown = slurm.siteFactors();
    Map<Long, Long> current = new HashMap<>();
    for (SlurmJob job : queue) {
      Long factor = shown.get(job.id());
      if (factor != null && (isSteered.test(job) || earlier.containsKey(job.whole()))) {
        current.merge(job.whole(), factor, Math::max);
      }
    }
    return current;
  }

  private void save(Map<Long, Long> next) {
    if (!next.equals(earlier)) {
      WholeFile.writeString(
          file,
          next.entrySet().stream()
              .map(job -> job.getKey() + " " + job.getValue() + "\n")
              .collect(Collectors.joining()));
      earlier = next;
    }
  }
}
