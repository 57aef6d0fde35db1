package slotwise.train.log;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.Seeds;
import slotwise.env.Workloads;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.hpc.LogWorkloads;
import slotwise.env.workload.DataSplit;
import slotwise.env.workload.Jobset;
import slotwise.eval.Episodes;

/**
 * Draws training windows mostly from where a log is busy, because a few bursts make up most of its
 * cost. One replay of each training part under EASY says where they are.
 */
public final class BusyWindows implements Workloads<Jobset> {
  /** A window is drawn in proportion to this power of its cost, so quiet ones are drawn too. */
  private static final double FOCUS = 0.7;

  /** A window's past is up to this share of the training part. */
  private static final double LONGEST_PAST = 0.35;

  private final LogWorkloads logs;
  private final Map<String, UnderEasy> byLog = new ConcurrentHashMap<>();

  /**
   * @param submitTimes on the log's own clock
   * @param chances for each window, the sum of its weight and those of all earlier ones
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record UnderEasy(long[] submitTimes, long[] waits, double[] chances) {}

  public BusyWindows(LogWorkloads logs) {
    this.logs = logs;
  }

  @Override
  public Jobset training(long seed, int round, int index) {
    Jobset uniform = logs.training(seed, round, index);
    double[] chances = underEasy(uniform).chances();
    double draw =
        Seeds.stream(seed, Seeds.Purpose.TRAINING_JOBS, round, index)
            .nextDouble(chances[chances.length - 1]);
    int found = Arrays.binarySearch(chances, draw);
    int from = found < 0 ? -found - 1 : found;
    return logs.wholeOf(uniform).slice(from, from + uniform.size());
  }

  LogWorkloads logs() {
    return logs;
  }

  /** The longest wait under EASY of the jobs in a stretch of random length before the window. */
  long longestWaitBefore(Jobset window, RandomGenerator random) {
    UnderEasy log = underEasy(window);
    int to = Arrays.binarySearch(log.submitTimes(), window.origin() + window.arrival(0));
    int from = Math.max(0, to - (int) (random.nextDouble(LONGEST_PAST) * log.waits().length));
    return Arrays.stream(log.waits(), from, to).max().orElse(0);
  }

  @Override
  public List<Jobset> validation() {
    return logs.validation();
  }

  @Override
  public List<Jobset> test() {
    return logs.test();
  }

  @Override
  public List<Jobset> tuning(int jobs) {
    return logs.tuning(jobs);
  }

  @Override
  public int jobsIn(Jobset workload) {
    return logs.jobsIn(workload);
  }

  @Override
  public String fingerprint() {
    return logs.fingerprint();
  }

  private UnderEasy underEasy(Jobset window) {
    return byLog.computeIfAbsent(window.id(), unused -> replay(window));
  }

  private UnderEasy replay(Jobset window) {
    Jobset whole = logs.wholeOf(window);
    Jobset jobs = whole.slice(0, DataSplit.trainingEnd(whole.size()));
    var simulator = new LogSimulator(logs.logOf(jobs).cluster(), Objective.BOUNDED_SLOWDOWN);
    Episodes.play(simulator, jobs, LogRules.easy(), Episodes.testRandom(0));
    Schedule schedule = simulator.schedule();
    double[] costBefore = new double[jobs.size() + 1];
    for (int job = 0; job < jobs.size(); job++) {
      costBefore[job + 1] = costBefore[job] + schedule.cost(job, Objective.BOUNDED_SLOWDOWN);
    }
    double[] chances = new double[jobs.size() - window.size() + 1];
    double sum = 0;
    for (int from = 0; from < chances.length; from++) {
      sum += StrictMath.pow(costBefore[from + window.size()] - costBefore[from], FOCUS);
      chances[from] = sum;
    }
    return new UnderEasy(
        IntStream.range(0, jobs.size())
            .mapToLong(job -> jobs.origin() + jobs.arrival(job))
            .toArray(),
        IntStream.range(0, jobs.size()).mapToLong(schedule::waitTicks).toArray(),
        chances);
  }
}
