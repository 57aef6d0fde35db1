package slotwise.env.cluster;

import java.util.Set;
import slotwise.env.workload.JobLabels;

/**
 * Where a machine stands and which jobs it admits. The filters are Cloud Foundry's, and they bind
 * every policy.
 *
 * @param evacuating whether it admits no job at all
 * @param requiredTags tags that a job must carry
 * @param optionalTags further tags that a job may carry
 * @param provides the root filesystems, volume drivers and the like that a job may need
 */
public record PlacementConstraints(
    String zone,
    boolean evacuating,
    Set<String> requiredTags,
    Set<String> optionalTags,
    Set<String> provides) {
  public static final PlacementConstraints OPEN =
      new PlacementConstraints("", false, Set.of(), Set.of(), Set.of());

  public PlacementConstraints {
    requiredTags = Set.copyOf(requiredTags);
    optionalTags = Set.copyOf(optionalTags);
    provides = Set.copyOf(provides);
  }

  public boolean admits(JobLabels job) {
    if (evacuating) {
      return false;
    }
    int requiredFound = 0;
    for (int i = 0; i < job.tags().size(); i++) {
      if (requiredTags.contains(job.tags().get(i))) {
        requiredFound++;
      } else if (!optionalTags.contains(job.tags().get(i))) {
        return false;
      }
    }
    for (int i = 0; i < job.needs().size(); i++) {
      if (!provides.contains(job.needs().get(i))) {
        return false;
      }
    }
    return requiredFound == requiredTags.size();
  }

  boolean hasFilters() {
    return evacuating || !requiredTags.isEmpty() || !optionalTags.isEmpty() || !provides.isEmpty();
  }
}
