package slotwise.env.hpc;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.log.JobLog;
import slotwise.env.log.LoggedJob;

/**
 * A made-up log with the habits of real ones: users who work by day in sessions, repeat a few kinds
 * of job, ask for far more time than they need, and resubmit jobs that crash within seconds.
 */
public final class SyntheticLog {
  public static final int PROCESSORS = 256;

  private static final int JOBS = 20_000;
  private static final int USERS = 60;
  private static final int HABITS_PER_USER = 3;

  private static final double HOUR = 3_600;
  private static final double DAY = 24 * HOUR;
  private static final double LOAD = 0.65;
  private static final double VARIATIONS_LOAD = 0.55;
  private static final int[] ESTIMATE_MINUTES = {10, 30, 60, 120, 240, 480, 720, 1_080};

  /** A kind of job that a user keeps submitting, and the share of its estimate that it needs. */
  private record Habit(
      int user, int processors, int estimate, double usedShare, double crashChance) {}

  // This class's algorithms are specified, so every JVM makes the same log.
  private final java.util.Random random;
  private final int variation;
  private final List<List<LoggedJob>> sessions = new ArrayList<>();

  private SyntheticLog(int variation) {
    this.variation = variation;
    random = new java.util.Random(1L + variation);
  }

  public static JobLog create() {
    return new SyntheticLog(0).generate();
  }

  /**
   * Another such log, for each number from 1. Its users ask for the longest time whatever they run,
   * so that only a job's name says what it is. Every second log has no estimates at all.
   */
  public static JobLog variation(int number) {
    return new SyntheticLog(number).generate();
  }

  private JobLog generate() {
    List<Habit> habits =
        IntStream.range(0, USERS * HABITS_PER_USER)
            .mapToObj(i -> habit(i / HABITS_PER_USER))
            .toList();
    for (int jobs = 0; jobs < JOBS; jobs += sessions.get(sessions.size() - 1).size()) {
      // Squaring makes a few users submit most of the jobs.
      double draw = random.nextDouble();
      sessions.add(session(habits.get((int) (draw * draw * habits.size())), JOBS - jobs));
    }
    double work =
        sessions.stream().flatMap(List::stream).mapToDouble(job -> job.cpu * job.runTime).sum();
    int days = (int) (work / ((variation == 0 ? LOAD : VARIATIONS_LOAD) * PROCESSORS * DAY));
    List<LoggedJob> rows = new ArrayList<>();
    for (List<LoggedJob> session : sessions) {
      double start =
          Math.max(0, random.nextInt(days) * DAY + (13 + 4 * random.nextGaussian()) * HOUR);
      for (LoggedJob job : session) {
        job.id = Integer.toString(rows.size() + 1);
        job.submit += start;
        rows.add(job);
      }
    }
    return JobLog.of("the synthetic log", PROCESSORS, rows);
  }

  private Habit habit(int user) {
    int doublings = random.nextDouble() < 0.04 ? 7 + random.nextInt(2) : random.nextInt(7);
    return new Habit(
        user,
        1 << doublings,
        60 * ESTIMATE_MINUTES[random.nextInt(ESTIMATE_MINUTES.length)],
        0.05 + 0.75 * random.nextDouble(),
        0.5 * random.nextDouble());
  }

  private List<LoggedJob> session(Habit habit, int mostJobs) {
    List<LoggedJob> jobs = new ArrayList<>();
    boolean crashes = random.nextDouble() < habit.crashChance();
    double time = 0;
    do {
      var job = new LoggedJob();
      job.user = Integer.toString(habit.user());
      job.submit = time;
      job.cpu = habit.processors();
      job.estimate = habit.estimate();
      if (variation > 0) {
        job.name = "a".repeat(habit.estimate() / 600);
        job.estimate = variation % 2 * 60 * ESTIMATE_MINUTES[ESTIMATE_MINUTES.length - 1];
      }
      // A job that reaches its limit takes a minute more to be stopped.
      job.runTime =
          crashes
              ? logNormal(20, 1)
              : Math.min(
                  logNormal(habit.estimate() * habit.usedShare(), 0.5), habit.estimate() + 60);
      jobs.add(job);
      time += logNormal(600, 1.2);
      crashes &= random.nextDouble() < 0.8;
    } while (jobs.size() < mostJobs && random.nextDouble() < 0.7);
    return jobs;
  }

  private double logNormal(double median, double deviation) {
    return median * StrictMath.exp(deviation * random.nextGaussian());
  }
}
