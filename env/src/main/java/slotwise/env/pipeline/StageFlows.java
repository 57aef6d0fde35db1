package slotwise.env.pipeline;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** How requests flow between stages, which follows from the spec alone. */
final class StageFlows {
  private static final Comparator<Instance> SOONEST_FIRST =
      Comparator.comparingLong(Instance::expectedFinish);

  /**
   * By stage and later stage: the share of the first's requests that go straight on to the other.
   */
  final double[][] onward;

  /** By stage: the stages that lead straight to it. */
  final int[][] feeders;

  /** By stage: the slowest stage that it leads straight to, or -1. */
  final int[] slowestNext;

  /** By stage: the instance time that each arrival costs it, if its batches are full. */
  final double[] microsPerArrival;

  /** By stage: the share of all arrivals whose application uses it. */
  final double[] share;

  StageFlows(PipelineState state) {
    List<Application> applications = state.spec().applications();
    double shares = applications.stream().mapToDouble(Application::share).sum();
    int stages = state.stages().size();
    share = new double[stages];
    onward = new double[stages][stages];
    slowestNext = new int[stages];
    microsPerArrival = new double[stages];
    for (StageState stage : state.stages()) {
      int at = stage.index();
      for (Lane lane : stage.lanes()) {
        double own = applications.get(lane.application()).share() / shares;
        share[at] += own;
        lane.next.forEach(next -> onward[at][next.stage()] += own * lane.chanceOf(next));
        microsPerArrival[at] +=
            own
                * (double) lane.estimate(stage.maxBatch())
                / stage.maxBatch()
                / stage.instances().size();
      }
      Arrays.setAll(onward[at], next -> onward[at][next] / share[at]);
      slowestNext[at] =
          stage.lanes().stream()
              .flatMap(lane -> lane.next.stream())
              .max(Comparator.comparingLong(next -> next.estimate(1)))
              .map(Lane::stage)
              .orElse(-1);
    }
    feeders = new int[stages][];
    Arrays.setAll(
        feeders, to -> IntStream.range(0, stages).filter(from -> onward[from][to] > 0).toArray());
  }

  /**
   * Fills the list with the busy instances of the stages that lead straight to this one, soonest
   * first.
   */
  void listRunningBefore(StageState stage, PipelineState state, List<Instance> running) {
    running.clear();
    for (int feeder : feeders[stage.index()]) {
      List<Instance> instances = state.stages().get(feeder).instances();
      for (int i = 0; i < instances.size(); i++) {
        if (instances.get(i).size > 0) {
          running.add(instances.get(i));
        }
      }
    }
    running.sort(SOONEST_FIRST);
  }
}
