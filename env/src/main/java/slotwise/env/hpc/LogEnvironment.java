package slotwise.env.hpc;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.workload.Jobset;

/** Replays any part of some logs, each on its own cluster. */
public final class LogEnvironment implements Environment<ClusterState, Jobset> {
  private final LogWorkloads logs;
  private final Objective objective;
  private final Map<String, LogSimulator> byLog = new HashMap<>();
  private @Nullable LogSimulator current;

  public LogEnvironment(LogWorkloads logs, Objective objective) {
    this.logs = logs;
    this.objective = objective;
  }

  /** The simulator that replays these jobs, and all others of their log. */
  public LogSimulator simulatorOf(Jobset jobs) {
    return byLog.computeIfAbsent(
        jobs.id(), unused -> new LogSimulator(logs.logOf(jobs).cluster(), objective));
  }

  @Override
  public void reset(Jobset workload) {
    current = simulatorOf(workload);
    current.reset(workload);
  }

  @Override
  public LogState state() {
    return current().state();
  }

  @Override
  public double step(int action) {
    return current().step(action);
  }

  @Override
  public boolean done() {
    return current().done();
  }

  @Override
  public long now() {
    return current().now();
  }

  @Override
  public int ticksPerMoment() {
    return current().ticksPerMoment();
  }

  @Override
  public long steps() {
    return current().steps();
  }

  private LogSimulator current() {
    return Objects.requireNonNull(current, "No episode has begun");
  }
}
