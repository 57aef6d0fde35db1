package slotwise.env.generate;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.JobValues;
import slotwise.env.workload.Jobset;

/**
 * Gives each generated job the further columns of a file's job of about its duration, so that rules
 * can be tuned for an objective that reads them.
 */
public final class BorrowedColumns implements ColumnSource {
  private final JobFile file;
  private final NavigableMap<Integer, List<JobValues>> byDuration = new TreeMap<>();

  public BorrowedColumns(JobFile file) {
    this.file = file;
    for (Jobset jobs : file.jobsets()) {
      for (int job = 0; job < jobs.size(); job++) {
        byDuration
            .computeIfAbsent(jobs.duration(job), unused -> new ArrayList<>())
            .add(jobs.labels(job).values());
      }
    }
  }

  @Override
  public ColumnNames names() {
    return file.columns();
  }

  /** The job keeps the time that its lender had until its deadline. */
  @Override
  public JobValues draw(long arrival, int duration, RandomGenerator random) {
    List<JobValues> alike =
        Objects.requireNonNullElse(byDuration.ceilingEntry(duration), byDuration.lastEntry())
            .getValue();
    return alike.get(random.nextInt(alike.size()));
  }

  @Override
  public String fingerprintText() {
    return "Borrowed[" + file.sha256() + "]";
  }
}
