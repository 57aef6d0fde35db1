package slotwise.env.generate;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.env.workload.JobLabels;

/**
 * Who submits generated jobs.
 *
 * @param batch how many of the tenants submit all the long jobs and no others; with 0, all are
 *     alike
 */
public record Tenants(int count, int batch) {
  public static final int MAX = 1_000;
  public static final Tenants ONE = new Tenants(1, 0);

  private static final List<JobLabels> LABELS =
      IntStream.range(0, MAX).mapToObj(JobLabels::ofTenant).toList();

  JobLabels draw(boolean isLong, RandomGenerator random) {
    return LABELS.get(isLong && batch > 0 ? random.nextInt(batch) : random.nextInt(batch, count));
  }
}
