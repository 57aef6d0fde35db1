package slotwise.env.cluster;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a log replay has learned from the jobs that have finished so far. It keeps moving averages
 * for four ever narrower groups: jobs with a similar estimate, a user's jobs, a user's jobs with
 * one estimate, and a <em>kind</em>, which are a user's jobs with one estimate and one size.
 */
final class RunHistory {
  /** How far a run time moves each group's averages, from the widest group to the narrowest. */
  private static final float[] STEP = {0.02f, 0.3f, 0.3f, 0.3f};

  /** The most that each group counts against the wider ones. */
  private static final float[] TRUST = {1, 0.5f, 0.8f, 0.85f};

  /** The finished jobs that earn a group half of that trust. */
  private static final float[] HALF_TRUST_JOBS = {2, 2, 1, 0.6f};

  private static final int LEVELS = STEP.length;
  private static final int USER_LEVEL = 1;

  /** A group's record. The run times in it count as at least the slowdown's bound. */
  static final class Group {
    private final Group[] levels = new Group[LEVELS]; // For a kind, the groups that hold it.
    private long key;
    private float urgency;
    private float logRun;
    private float run;
    int finished;
    float lastLogRun;
    long lastFinish;
    int running;
    long runningSince; // Since when some have been running and none has finished.

    Group user() {
      return levels[USER_LEVEL];
    }
  }

  /** What to expect of one job. */
  static final class Forecast {
    /** The mean of 10 over the run time, which is what a second of waiting costs. */
    float urgency;

    float logRun;
    float run;
  }

  private final List<Group> groups = new ArrayList<>();
  private int used;
  private @Nullable Group[] table = new Group[1 << 10];

  void clear() {
    Arrays.fill(table, null);
    used = 0;
  }

  Group kindOf(ClusterState state, int slot) {
    long user = combine(1, state.labels(slot).tenant());
    long userAndEstimate = combine(user, state.duration(slot));
    long key = userAndEstimate;
    for (int r = 0; r < state.resources(); r++) {
      key = combine(key, state.demand(slot, r));
    }
    Group kind = group(key);
    kind.levels[0] = group(combine(2, Integer.highestOneBit(state.duration(slot))));
    kind.levels[USER_LEVEL] = group(user);
    kind.levels[2] = group(userAndEstimate);
    kind.levels[3] = kind;
    return kind;
  }

  /** Starts from the user's estimate, and lets each narrower group correct the wider ones. */
  static void forecast(Group kind, int estimate, Forecast out) {
    float limit = bounded(estimate);
    float logLimit = log2(limit);
    float leastUrgency = Objective.SLOWDOWN_BOUND / limit;
    float urgency = leastUrgency;
    float logRun = logLimit - 1;
    float run = limit / 2;
    for (int level = 0; level < LEVELS; level++) {
      Group group = kind.levels[level];
      float trust = TRUST[level] * group.finished / (group.finished + HALF_TRUST_JOBS[level]);
      urgency += trust * (group.urgency - urgency);
      logRun += trust * (group.logRun - logRun);
      run += trust * (group.run - run);
    }
    out.urgency = Math.max(urgency, leastUrgency);
    out.logRun = Math.min(logRun, logLimit);
    out.run = Math.min(run, limit);
  }

  static void start(Group kind, long now) {
    if (kind.running++ == 0) {
      kind.runningSince = now;
    }
  }

  static void finish(Group kind, long runTime, long now) {
    float run = bounded(runTime);
    for (int level = 0; level < LEVELS; level++) {
      Group group = kind.levels[level];
      float step = Math.max(STEP[level], 1f / ++group.finished);
      group.lastLogRun = log2(run);
      group.lastFinish = now;
      group.urgency += step * (Objective.SLOWDOWN_BOUND / run - group.urgency);
      group.logRun += step * (group.lastLogRun - group.logRun);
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

  private Group group(long key) {
    Group known = table[placeOf(key)];
    if (known != null) {
      return known;
    }
    if (2 * used >= table.length) {
      table = new Group[2 * table.length];
      groups.subList(0, used).forEach(group -> table[placeOf(group.key)] = group);
    }
    if (used == groups.size()) {
      groups.add(new Group());
    }
    Group group = groups.get(used++);
    group.key = key;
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
    for (Group there = table[place]; there != null && there.key != key; there = table[place]) {
      place = (place + 1) & (table.length - 1);
    }
    return place;
  }
}
