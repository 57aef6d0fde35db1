package slotwise.env.workload;

import java.util.List;
import java.util.Optional;

/** What a reader of jobs must know of the cluster that they are for. */
public interface JobLimits {
  /** The resources' names, in the order of every demand. */
  List<String> resources();

  /** Says why no machine could ever run such a job, and what to change. */
  Optional<String> whyUnrunnable(int duration, int[] demand, JobLabels labels);
}
