package slotwise.env.workload;

import java.util.List;
import java.util.TreeSet;

/**
 * Whose a job is, where it may run, and what else its file says of it.
 *
 * @param tenant its owner, numbered from 0
 * @param app the app that it is an instance of, or {@link #NO_APP} if it is the only instance
 * @param instance its number among the app's instances, or {@link #TASK} for a one-off task
 * @param tags placement tags, which a machine must list as required or optional
 * @param needs what a machine must provide, such as a root filesystem or a volume driver
 * @param request what a batch system knows of it
 * @param values its numbers in the further columns of its file, such as its weight
 */
public record JobLabels(
    int tenant,
    int app,
    int instance,
    List<String> tags,
    List<String> needs,
    JobRequest request,
    JobValues values) {
  public static final int NO_APP = -1;
  public static final int TASK = -1;
  public static final JobLabels NONE = ofTenant(0);

  public JobLabels {
    tags = eachOnce(tags);
    needs = eachOnce(needs);
  }

  public JobLabels(int tenant, int app, int instance, List<String> tags, List<String> needs) {
    this(tenant, app, instance, tags, needs, JobRequest.NONE, JobValues.NONE);
  }

  public JobLabels with(JobRequest other) {
    return new JobLabels(tenant, app, instance, tags, needs, other, values);
  }

  @SuppressWarnings("ReferenceEquality") // Jobs without values go on sharing their labels.
  public JobLabels with(JobValues other) {
    return other == values
        ? this
        : new JobLabels(tenant, app, instance, tags, needs, request, other);
  }

  public static JobLabels ofTenant(int tenant) {
    return new JobLabels(tenant, NO_APP, 0, List.of(), List.of());
  }

  public boolean isTask() {
    return instance == TASK;
  }

  /** Run folders hold a digest of this text, so it must not follow a change of names. */
  String fingerprintText() {
    return "JobLabels[tenant=%s, app=%s, instance=%s, tags=%s, needs=%s]"
        .formatted(tenant, app, instance, tags, needs);
  }

  private static List<String> eachOnce(List<String> names) {
    return names.isEmpty() ? List.of() : List.copyOf(new TreeSet<>(names));
  }
}
