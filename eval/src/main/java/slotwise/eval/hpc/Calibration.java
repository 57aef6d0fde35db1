package slotwise.eval.hpc;

import java.util.List;
import java.util.stream.IntStream;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.agent.hpc.forecast.RunExamples;
import slotwise.agent.rules.hpc.LogRules;
import slotwise.env.cluster.Objective;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.workload.Jobset;
import slotwise.eval.Episodes;

/**
 * How well a predictor's chances match what happened. The jobs are grouped by their forecast chance
 * of ending within ten minutes.
 *
 * @param groups those that have jobs, from the least chance to the greatest
 */
public record Calibration(List<Group> groups) {
  /** The jobs from the start of a replay that are counted. */
  private static final int MOST_JOBS = 100_000;

  private static final int TEN_MINUTES = 6;
  private static final int[] PERCENT_EDGES = {0, 2, 5, 10, 20, 40, 60, 80, 95, 100};

  /**
   * The jobs whose chance was from one percentage up to the next.
   *
   * @param forecast their mean chance
   * @param observed the share of them that did end within ten minutes
   */
  public record Group(int fromPercent, int toPercent, int jobs, double forecast, double observed) {}

  /** Each forecast uses only the jobs that had finished by then, in a replay under EASY. */
  public static Calibration of(Predictor predictor, HpcCluster cluster, Jobset jobs) {
    var simulator = new LogSimulator(cluster, Objective.BOUNDED_SLOWDOWN);
    Episodes.play(
        simulator,
        jobs.slice(0, Math.min(MOST_JOBS, jobs.size())),
        LogRules.easy(),
        Episodes.testRandom(0));
    var examples = new RunExamples();
    examples.addAll(simulator.state());
    int[] count = new int[PERCENT_EDGES.length - 1];
    double[] forecast = new double[count.length];
    double[] observed = new double[count.length];
    examples.forecastEach(
        predictor,
        (run, example) -> {
          float chance = run.chanceOfEndingBy(TEN_MINUTES);
          int group = 0;
          while (group < count.length - 1 && 100 * chance >= (float) PERCENT_EDGES[group + 1]) {
            group++;
          }
          count[group]++;
          forecast[group] += chance;
          observed[group] += examples.endedBy(example, TEN_MINUTES) ? 1 : 0;
        });
    return new Calibration(
        IntStream.range(0, count.length)
            .filter(group -> count[group] > 0)
            .mapToObj(
                group ->
                    new Group(
                        PERCENT_EDGES[group],
                        PERCENT_EDGES[group + 1],
                        count[group],
                        forecast[group] / count[group],
                        observed[group] / count[group]))
            .toList());
  }

  /**
   * The gap between forecast and observed, averaged over the jobs: the expected calibration error.
   */
  public double meanError() {
    return groups.stream()
            .mapToDouble(group -> group.jobs * Math.abs(group.forecast - group.observed))
            .sum()
        / groups.stream().mapToInt(Group::jobs).sum();
  }
}
