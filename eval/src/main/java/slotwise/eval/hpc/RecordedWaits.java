package slotwise.eval.hpc;

import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntToLongFunction;
import java.util.stream.LongStream;
import slotwise.agent.Policy;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.hpc.PreparedLog;
import slotwise.env.log.JobLog;
import slotwise.env.site.SlurmConf;
import slotwise.env.site.SlurmSetup;
import slotwise.env.workload.DataSplit;
import slotwise.env.workload.Jobset;
import slotwise.eval.Episodes;

/** Sets replays of a log beside what really happened. */
public final class RecordedWaits {
  /** Fits are measured on so many of the log's last jobs, which bounds what they cost. */
  public static final int FIT_JOBS = 20_000;

  /** In a longer log, Slurm's clocks drift and their phase ceases to matter. */
  private static final long PHASE_SECONDS = 86_400;

  private static final int PHASE_JOBS = 2_000;
  private static final int PHASES = 60;

  private final PreparedLog log;
  private final long[] waits;

  private RecordedWaits(PreparedLog log) {
    this.log = log;
    waits = log.record().waits();
  }

  /** Empty unless the log has the start times of most of its jobs. */
  public static Optional<RecordedWaits> of(PreparedLog log) {
    long[] waits = log.record().waits();
    boolean hasStarts = 2 * LongStream.of(waits).filter(wait -> wait >= 0).count() > waits.length;
    return hasStarts ? Optional.of(new RecordedWaits(log)) : Optional.empty();
  }

  /**
   * The recorded waits of the log's last so many jobs, counted from the first of those. Negative if
   * unknown.
   */
  public IntToLongFunction ofLast(int jobs) {
    return job ->
        waits.length - jobs + job < 0 ? JobLog.NOT_RECORDED : waits[waits.length - jobs + job];
  }

  /**
   * What really became of those of the log's last so many jobs whose starts it has, if it has any.
   */
  public Optional<Schedule> scheduleOfLast(int count) {
    Jobset all = log.jobs();
    int first = Math.max(0, all.size() - count);
    var jobs = new Jobset.Builder(all.id(), log.cluster().resources().size());
    int[] demand = new int[log.cluster().resources().size()];
    long[] starts = new long[all.size() - first];
    long[] ends = new long[starts.length];
    for (int job = first; job < all.size(); job++) {
      if (waits[job] >= 0) {
        int known = jobs.size();
        for (int r = 0; r < demand.length; r++) {
          demand[r] = all.demand(job, r);
        }
        jobs.add(all.arrival(job), all.duration(job), demand);
        jobs.label(known, all.labels(job));
        starts[known] = all.arrival(job) + waits[job];
        ends[known] = starts[known] + all.duration(job);
      }
    }
    int size = jobs.size();
    return size == 0
        ? Optional.empty()
        : Optional.of(
            new Schedule(
                jobs.build(),
                new int[size],
                Arrays.copyOf(starts, size),
                Arrays.copyOf(ends, size)));
  }

  /** Replays a log's last so many jobs, or all if it has fewer, from an empty cluster. */
  public static Schedule replayLast(int jobs, PreparedLog log, Policy<ClusterState> rule) {
    var simulator = new LogSimulator(log.cluster(), Objective.BOUNDED_SLOWDOWN);
    int size = log.jobs().size();
    Episodes.play(
        simulator, log.jobs().slice(Math.max(0, size - jobs), size), rule, Episodes.testRandom(0));
    return simulator.schedule();
  }

  public WaitFit fit(Policy<ClusterState> rule) {
    int jobs = Math.min(FIT_JOBS, waits.length);
    return WaitFit.of(replayLast(jobs, log, rule), ofLast(jobs), jobs);
  }

  /**
   * No file says when Slurm's clocks tick, which matters where waits are as short as their periods.
   * For a short log, this takes the phase that best fits the jobs before the test part.
   */
  public OptionalLong slurmUptime(SlurmSetup setup) {
    Jobset jobs = log.jobs();
    if (jobs.size() > PHASE_JOBS
        || jobs.arrival(jobs.size() - 1) - jobs.arrival(0) > PHASE_SECONDS) {
      return OptionalLong.empty();
    }
    SlurmConf.Priorities priorities = setup.conf().priorities();
    long step = priorities.changeWithTime() ? priorities.period() / PHASES : 1;
    long best = 0;
    double leastError = Double.POSITIVE_INFINITY;
    for (long uptime = 0; uptime < PHASES * step; uptime += step) {
      Policy<ClusterState> rule =
          LogRules.slurm(setup.withUptime(uptime), log.scale()).policies().get();
      double error =
          WaitFit.of(
                  replayLast(jobs.size(), log, rule),
                  ofLast(jobs.size()),
                  DataSplit.testStart(jobs.size()))
              .error();
      if (error < leastError) {
        best = uptime;
        leastError = error;
      }
    }
    return OptionalLong.of(best);
  }
}
