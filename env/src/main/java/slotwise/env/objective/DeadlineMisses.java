package slotwise.env.objective;

import java.util.Optional;
import java.util.Set;
import slotwise.env.cluster.FinishedJob;
import slotwise.env.cluster.Objective;
import slotwise.env.workload.JobColumn;

/** The share of all jobs that finish after their deadline. A late job still has to run. */
public record DeadlineMisses() implements Objective {
  @Override
  public double cost(FinishedJob job) {
    return job.tardiness() > 0 ? 1 : 0;
  }

  @Override
  public String inWords() {
    return "missed deadlines";
  }

  @Override
  public String scoreName() {
    return "share of missed deadlines";
  }

  @Override
  public String name() {
    return "deadlineMisses";
  }

  @Override
  public Optional<Set<JobColumn>> columns() {
    return Optional.of(Set.of(JobColumn.DEADLINE));
  }
}
