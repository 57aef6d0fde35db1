package slotwise.experiment.steer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.cluster.Timeline;

/**
 * Adds a row to starts.csv for each waiting job that Slurm starts, with the policy's view beside
 * it.
 */
final class StartRecord {
  private static final String HEADER =
      "job,eligible,started,waitingJobs,placeInSlurm,placeInPolicy,firstInPolicy";

  private final Path file;
  private Set<Long> waited = Set.of();
  private Set<Long> seen = Set.of(); // An array waits on while its tasks start.
  private SteeringCycle last = new SteeringCycle(List.of(), List.of(), 0, Duration.ZERO);

  StartRecord(Path folder) {
    file = folder.resolve("starts.csv");
  }

  /** Records the jobs that have started since the cycle before. */
  void add(List<SlurmJob> jobs, SteeringCycle cycle) throws IOException {
    List<String> rows = new ArrayList<>(Files.exists(file) ? List.of() : List.of(HEADER));
    jobs.stream()
        .filter(
            job ->
                (job.isRunning() || job.end() > job.start())
                    && waited.contains(job.whole())
                    && !seen.contains(job.id()))
        .sorted(Comparator.comparingLong(SlurmJob::start))
        .forEach(job -> rows.add(row(job)));
    Files.write(file, rows, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    waited = Set.copyOf(cycle.slurmOrder());
    seen =
        jobs.stream()
            .filter(job -> job.start() != Timeline.NEVER)
            .map(SlurmJob::id)
            .collect(Collectors.toSet());
    last = cycle;
  }

  private String row(SlurmJob job) {
    int place = last.policyOrder().indexOf(job.whole()) + 1;
    return Stream.of(
            job.id(),
            Instant.ofEpochSecond(Math.min(job.eligible(), job.start())),
            Instant.ofEpochSecond(job.start()),
            last.slurmOrder().size(),
            last.slurmOrder().indexOf(job.whole()) + 1,
            place == 0 ? "" : place,
            last.policyOrder().get(0))
        .map(String::valueOf)
        .collect(Collectors.joining(","));
  }
}
