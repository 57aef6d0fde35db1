package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.Policy;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.network.Architecture;
import slotwise.agent.network.Network;
import slotwise.agent.network.NetworkPolicy;
import slotwise.agent.network.Selection;
import slotwise.agent.rules.TightFit;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Paper;
import slotwise.env.cluster.Reservations;
import slotwise.env.packing.PackingLayout;
import slotwise.eval.Episodes;
import slotwise.experiment.Configs;
import slotwise.experiment.Kinds;
import slotwise.experiment.cluster.ClusterKeys;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.train.algorithm.AlgorithmName;
import slotwise.train.learner.Initialisation;
import slotwise.train.learner.LinearTerm;

/** Training and evaluating on work that never stops. */
class SteadyWorkTest {
  @TempDir Path folder;

  private Config trained(String name, String config, Object... more) {
    Path run = folder.resolve(name);
    List<Object> command = new ArrayList<>(List.of("train", config, "--out", run, "--format=json"));
    command.addAll(
        List.of(
            "--set=train.iterations=1", "--set=train.batchJobs=300", "--set=eval.baselines=sjf"));
    command.addAll(List.of(more));
    Cli.run(command.toArray()).succeeded();
    return Configs.load(run.resolve("config.yaml"));
  }

  @Test
  void aLongWorkloadGetsTheSteadyRecipeAndKeepsWhatTheUserSet() {
    Config config =
        trained(
            "long",
            "deeprm",
            "--set=workload.steps=400",
            "--set=workload.load=0.5",
            "--set=eval.jobsets=1",
            "--set=train.validationJobs=100",
            "--set=network.hidden=4");

    assertThat(config.get(TrainingKeys.ALGORITHM)).isEqualTo(AlgorithmName.EVOLUTION);
    assertThat(config.get(TrainingKeys.ITERATIONS)).isEqualTo(1);
    SavedPolicy policy = PolicyFile.read(folder.resolve("long/best.policy"));
    assertThat(policy.networkType()).isEqualTo("packing");
    assertThat(policy.hidden()).containsExactly(4);
  }

  @Test
  void soDoesALongJobFile() throws IOException {
    Path file = folder.resolve("jobs.csv");
    Files.write(
        file,
        Stream.concat(
                Stream.of("arrival,duration,cpu,memory"),
                IntStream.range(0, 100)
                    .mapToObj(
                        job -> 300 * job + "," + (100 + job % 7 * 50) + "," + (1 + job % 9) + ",2"))
            .toList());

    assertThat(trained("file", "deeprm", "--workload", file).get(ClusterKeys.NETWORK_TYPE))
        .isEqualTo("packing");
  }

  @ParameterizedTest
  @CsvSource({
    "deeprm, workload.steps=200, scorer",
    "deeprm, workload.steps=201, packing",
    "deeprm, workload.steps=900 train.algorithm=reinforce, scorer",
    "deeprm, workload.steps=900 train.rollouts=4, scorer",
    "deeprm-paper, workload.steps=900, image"
  })
  void aShortWorkloadOrAChosenRecipeIsLeftAlone(String name, String settings, String network) {
    Config config = Kinds.CLUSTER.withRecipe(Configs.load(name).with(settings.split(" ", -1)));

    assertThat(config.get(ClusterKeys.NETWORK_TYPE)).isEqualTo(network);
  }

  @Test
  void anUntrainedPackingNetworkActsAsTightFitDoes() {
    ClusterSpec cluster = ClusterSpec.paper();
    var layout = PackingLayout.of(cluster, 2, Reservations.ALWAYS);
    var architecture = Architecture.of(layout, List.of(5, 3));
    var network = new Network(architecture, null);
    network.load(
        new LinearTerm(layout.tightFit(1.5, 0.1, false))
            .planted(architecture, Initialisation.HE.draw(architecture, 1)));
    var untrained = new NetworkPolicy<>(network, layout.newObserver(), Selection.ARGMAX);
    var rule = new TightFit(1.5, 0.1);
    var random = new SplittableRandom(1);
    Policy<ClusterState> compared =
        (state, draws) -> {
          int action = untrained.choose(state, draws);
          assertThat(kindOf(state, action)).isEqualTo(kindOf(state, rule.choose(state, draws)));
          return action;
        };

    Episodes.play(
        new ClusterSimulator(cluster, Objective.SLOWDOWN),
        Paper.JOBS.generate("", 2, 0.3, 300, random),
        compared,
        random);
  }

  /** Jobs that are alike, or mirror images, tie. */
  private static List<Integer> kindOf(ClusterState state, int slot) {
    return slot == Environment.MOVE_ON
        ? List.of()
        : List.of(state.duration(slot), state.demand(slot, 0) + state.demand(slot, 1));
  }

  @ParameterizedTest
  @CsvSource({"steady, 8, tetris", "machines, 2, tight-fit"})
  void thePretrainedPolicyBeatsTheBestRuleWithNoLongerWaits(String name, int jobsets, String rule) {
    List<JsonObject> results =
        Cli.run(
                "eval",
                name,
                "--policy",
                name,
                "--set=eval.jobsets=" + jobsets,
                "--set=eval.baselines=" + rule,
                "--format=json")
            .results();

    assertThat(results.get(0).get("meanSlowdown").getAsDouble())
        .isLessThan(0.9 * results.get(1).get("meanSlowdown").getAsDouble());
    assertThat(results.get(0).get("maxWait").getAsDouble())
        .isLessThan(1.5 * results.get(1).get("maxWait").getAsDouble());
    assertThat(results.get(0).get("queueGrows").getAsBoolean()).isFalse();
  }

  @Test
  void theReleasedPolicyForMachinesActsAsItDid() {
    Path policy = Format1.FIXTURES.resolve("machines.policy");

    JsonObject result =
        Cli.run(
                "eval",
                "machines",
                "--policy",
                policy,
                "--set=workload.steps=200",
                "--set=eval.jobsets=5",
                "--set=eval.baselines=[]",
                "--format=json")
            .results()
            .get(0);

    assertThat(result.get("meanSlowdown").getAsDouble())
        .isCloseTo(1.1118060656628386, within(1e-9));
  }
}
