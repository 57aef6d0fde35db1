package slotwise.agent.hpc;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import slotwise.env.cluster.Objective;
import slotwise.env.hpc.JobHistory;

/**
 * Predicts run times from the jobs that have finished so far. It keeps moving averages for four
 * ever narrower groups: jobs with a similar estimate, a user's jobs, a user's jobs with one
 * estimate, and a <em>kind</em>, which are a user's jobs with one estimate and one size.
 */
final class RunHistory implements RunTimePredictor {
  /** How far a run time moves each group's averages, from the widest group to the narrowest. */
  private static final float[] STEP = {0.02f, 0.3f, 0.3f, 0.3f};

  /** The most that each group counts against the wider ones. */
  private static final float[] TRUST = {1, 0.5f, 0.8f, 0.85f};

  /** The finished jobs that earn a group half of that trust. */
  private static final float[] HALF_TRUST_JOBS = {2, 2, 1, 0.6f};

  private final JobHistory jobs;
  private final List<JobGroup> kinds = new ArrayList<>(); // By job.
  private final List<JobGroup> groups = new ArrayList<>();
  private int used;
  private @Nullable JobGroup[] table = new JobGroup[1 << 10];

  RunHistory(JobHistory jobs) {
    this.jobs = jobs;
  }

  @Override
  public void reset() {
    kinds.clear();
    Arrays.fill(table, null);
    used = 0;
  }

  @Override
  public void submitted(int job) {
    long user = combine(1, jobs.user(job));
    long userAndEstimate = combine(user, jobs.estimate(job));
    long key = userAndEstimate;
    for (int r = 0; r < jobs.resources(); r++) {
      key = combine(key, jobs.demand(job, r));
    }
    JobGroup kind = group(key);
    if (!kind.hasLevels) {
      kind.hasLevels = true;
      kind.levels[0] = group(combine(2, Integer.highestOneBit(jobs.estimate(job))));
      kind.levels[JobGroup.USER_LEVEL] = group(user);
      kind.levels[2] = group(userAndEstimate);
      kind.levels[3] = kind;
    }
    kinds.add(kind);
  }

  @Override
  public JobGroup kind(int job) {
    return kinds.get(job);
  }

  /** Starts from the user's estimate, and lets each narrower group correct the wider ones. */
  @Override
  public void predict(int job, Prediction out) {
    JobGroup kind = kind(job);
    float limit = bounded(jobs.estimate(job));
    float logLimit = log2(limit);
    float leastUrgency = Objective.SLOWDOWN_BOUND / limit;
    float urgency = leastUrgency;
    float logRun = logLimit - 1;
    float run = limit / 2;
    for (int level = 0; level < JobGroup.LEVELS; level++) {
      JobGroup group = kind.levels[level];
      urgency += group.trust * (group.urgency - urgency);
      logRun += group.trust * (group.logRun - logRun);
      run += group.trust * (group.run - run);
    }
    out.urgency = Math.max(urgency, leastUrgency);
    out.logRun = Math.min(logRun, logLimit);
    out.run = Math.min(run, limit);
  }

  @Override
  public void started(int job) {
    JobGroup kind = kind(job);
    if (kind.running++ == 0) {
      kind.runningSince = jobs.startTime(job);
    }
  }

  @Override
  public void finished(int job) {
    JobGroup kind = kind(job);
    long now = jobs.finishTime(job);
    float run = bounded(now - jobs.startTime(job));
    for (int level = 0; level < JobGroup.LEVELS; level++) {
      JobGroup group = kind.levels[level];
      float step = Math.max(STEP[level], 1f / ++group.finished);
      group.trust = TRUST[level] * group.finished / (group.finished + HALF_TRUST_JOBS[level]);
      group.lastRun = run;
      group.lastFinish = now;
      group.urgency += step * (Objective.SLOWDOWN_BOUND / run - group.urgency);
      group.logRun += step * (log2(run) - group.logRun);
      group.run += step * (run - group.run);
    }
    kind.running--;
    kind.runningSince = now;
  }

  /** Exact at powers of two and straight between them: quick, and the same bits everywhere. */
  static float log2(float positive) {
    return (Float.floatToRawIntBits(positive) - Float.floatToRawIntBits(1f)) * 0x1p-23f;
  }

  private static float bounded(long seconds) {
    return (float) Math.max(Objective.SLOWDOWN_BOUND, seconds);
  }

  private static long combine(long hash, int value) {
    long mixed = (hash * 0x9E3779B97F4A7C15L + value) * 0xBF58476D1CE4E5B9L;
    return mixed ^ (mixed >>> 31);
  }

  private JobGroup group(long key) {
    JobGroup known = table[placeOf(key)];
    if (known != null) {
      return known;
    }
    if (2 * used >= table.length) {
      table = new JobGroup[2 * table.length];
      groups.subList(0, used).forEach(group -> table[placeOf(group.key)] = group);
    }
    if (used == groups.size()) {
      groups.add(new JobGroup());
    }
    JobGroup group = groups.get(used++);
    group.key = key;
    group.hasLevels = false;
    group.trust = 0;
    group.urgency = 0;
    group.logRun = 0;
    group.run = 0;
    group.finished = 0;
    group.running = 0;
    table[placeOf(key)] = group;
    return group;
  }

  /** Where the key is, or else the empty place that it would take. */
  private int placeOf(long key) {
    int place = (int) key & (table.length - 1);
    for (JobGroup there = table[place]; there != null && there.key != key; there = table[place]) {
      place = (place + 1) & (table.length - 1);
    }
    return place;
  }
}
