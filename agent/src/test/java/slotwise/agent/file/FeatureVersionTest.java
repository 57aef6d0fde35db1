package slotwise.agent.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.agent.hpc.GuardSetting;
import slotwise.agent.hpc.LogLayout;
import slotwise.agent.hpc.forecast.Predictor;
import slotwise.agent.hpc.scorer.ForecastLayout;
import slotwise.env.Environment;
import slotwise.env.Sha256;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Reservations;
import slotwise.env.cluster.ScorerLayout;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.observe.Layout;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.env.packing.PackingLayout;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.Latency;
import slotwise.env.pipeline.PacedLayout;
import slotwise.env.pipeline.PipelineLayout;
import slotwise.env.pipeline.PipelineSimulator;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.Stage;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

/** A layout's features cannot change unless its feature version does. */
class FeatureVersionTest {
  private static final List<String> RESOURCES = List.of("cpu", "memory");

  /** By layout id and feature version. */
  private static final Map<String, String> DIGESTS =
      Map.of(
          "image 1",
          "4e84ecabdd5d42c9",
          "scorer 1",
          "7ef6805bfa1be6ec",
          "packing 1",
          "4fe500f2b23bf76a",
          "forecast 1",
          "6f3eb1011fa78c1c",
          "log 1",
          "425f9bab32c09a04",
          "pipeline 1",
          "b97fd664acf38c6d",
          "paced 1",
          "539943cadc9d453f");

  static List<LayoutType> layouts() {
    return LayoutType.ALL;
  }

  @ParameterizedTest
  @MethodSource("layouts")
  void featuresAreThoseOfTheirVersion(LayoutType type) {
    assertThat(Sha256.hex(observations(type.id())).substring(0, 16))
        .as(
            "The features of the %s layout have changed, so saved policies would misread them: raise the feature version in LayoutType, and pin the new digest under it",
            type.id())
        .isEqualTo(DIGESTS.get(type.id() + " " + type.featureVersion()));
  }

  @Test
  void theRevisedForecastLayoutKeepsItsFeaturesToo() {
    assertThat(Sha256.hex(onLog(new ForecastLayout(RESOURCES, GuardSetting.AUTO, predictor()))))
        .startsWith("49617c26399aba88");
  }

  private static String observations(String id) {
    ClusterSpec one = cluster(new Machine(List.of(10, 10), 1));
    ClusterSpec two = cluster(new Machine(List.of(10, 10), 1), new Machine(List.of(6, 8), 2));
    return switch (id) {
      case "image" ->
          onCluster(ImageLayout.of(one, false), one) + onCluster(ImageLayout.of(one, true), one);
      case "scorer" ->
          Stream.of(Reservations.values())
              .map(
                  mode ->
                      onCluster(ScorerLayout.of(one, mode), one)
                          + onCluster(ScorerLayout.of(two, mode), two))
              .collect(Collectors.joining());
      case "packing" ->
          onCluster(PackingLayout.of(one, 2, Reservations.ALWAYS), one)
              + onCluster(PackingLayout.of(two, 4, Reservations.NEVER), two);
      case "log" -> onLog(new LogLayout(RESOURCES, 3));
      case "forecast" ->
          onLog(new ForecastLayout(RESOURCES, GuardSetting.AUTO, predictor(), false));
      case "pipeline" -> onPipelines(new PipelineLayout(), 1);
      case "paced" -> onPipelines(new PacedLayout(), 1) + onPipelines(new PacedLayout(), 3);
      default -> throw new AssertionError("Add an episode for the layout " + id);
    };
  }

  private static ClusterSpec cluster(Machine... machines) {
    return new ClusterSpec(RESOURCES, List.of(machines), 5, 20, 20, 20);
  }

  private static String onCluster(ClusterLayout layout, ClusterSpec cluster) {
    return observe(layout, new ClusterSimulator(cluster, Objective.SLOWDOWN), jobs(1));
  }

  private static Predictor predictor() {
    var random = new Random(3);
    return new Predictor(
        List.of(4),
        Stream.generate(() -> random.nextFloat() - 0.5f)
            .limit(Predictor.architectureOf(List.of(4)).parameters())
            .toList());
  }

  private static String onLog(ClusterLayout layout) {
    Jobset jobs = jobs(600);
    int[] estimates =
        IntStream.range(0, jobs.size()).map(job -> jobs.duration(job) * (1 + job % 4)).toArray();
    var simulator =
        new LogSimulator(new HpcCluster(RESOURCES, List.of(16, 16)), Objective.BOUNDED_SLOWDOWN);
    return observe(layout, simulator, jobs.withEstimates(estimates));
  }

  private static String onPipelines(Layout<PipelineState> layout, int instanceFactor) {
    var first = new Application.Step(0, Latency.line(20, 4), 0, 1, 0);
    var likely = new Application.Step(1, Latency.line(30, 6), 1, 0.7, 0);
    List<Application> applications =
        List.of(
            new Application("long", 300_000, 2, List.of(first, likely)),
            new Application("short", 150_000, 1, List.of(first)));
    var spec =
        new PipelineSpec(
            List.of(new Stage("a", 2, 8), new Stage("b", 1, 8)), applications, true, 1, 0.1, 4);
    var random = new Random(1);
    long[] arrivals =
        IntStream.range(0, 200).mapToLong(request -> random.nextInt(2_000_000)).sorted().toArray();
    return observe(
        layout,
        new PipelineSimulator(spec.withInstancesTimes(instanceFactor)),
        Requests.draw(applications, 0, arrivals, request -> -1, random));
  }

  /** Jobs that arrive faster than they can run, with times in multiples of a unit. */
  private static Jobset jobs(int unit) {
    var random = new Random(1);
    var jobs = new Jobset.Builder("pinned", RESOURCES.size());
    for (int job = 0; job < 60; job++) {
      jobs.add(
          (long) unit * job,
          unit * (1 + random.nextInt(12)),
          1 + random.nextInt(6),
          1 + random.nextInt(6));
      jobs.label(job, JobLabels.ofTenant(random.nextInt(4)));
    }
    return jobs.build();
  }

  /** Everything that a network is shown along an episode of random actions, as text. */
  private static <S, W> String observe(
      Layout<S> layout, Environment<S, W> environment, W workload) {
    var random = new Random(2);
    var seen = new StringBuilder();
    Observer<S> observer = layout.newObserver();
    environment.reset(workload);
    while (!environment.done()) {
      var rows = new Observations();
      int action = Environment.MOVE_ON;
      if (observer.observe(environment.state(), rows)) {
        int[] actions = Arrays.copyOf(rows.actions(), rows.scores());
        seen.append(Arrays.toString(actions)).append(inputs(layout, rows));
        int[] legal = IntStream.of(actions).filter(one -> one != Observations.MASKED).toArray();
        action = legal[random.nextInt(legal.length)];
      }
      environment.step(action);
    }
    return seen.toString();
  }

  /** Rounded, since processors may differ in the last bit of a logarithm. */
  private static List<String> inputs(Layout<?> layout, Observations rows) {
    return layout.grid() == null
        ? IntStream.range(0, rows.rows() * layout.inputs())
            .mapToObj(i -> Integer.toString(Math.round(1e4f * rows.features()[i])))
            .toList()
        : IntStream.range(0, rows.firstCorner()[1])
            .mapToObj(i -> rows.cells()[i] + "=" + Math.round(1e4f * rows.weights()[i]))
            .sorted()
            .toList();
  }
}
