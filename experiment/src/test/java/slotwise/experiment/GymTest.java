package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import slotwise.agent.Policy;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.network.Activations;
import slotwise.agent.network.Network;
import slotwise.agent.network.Selection;
import slotwise.env.Environment;
import slotwise.env.observe.Observations;
import slotwise.env.observe.Observer;
import slotwise.eval.Episodes;
import slotwise.experiment.config.Config;
import slotwise.experiment.gym.Agent;
import slotwise.experiment.gym.Decisions;
import slotwise.experiment.gym.VectorEnv;
import slotwise.experiment.kind.Experiment;

class GymTest {
  @TempDir Path folder;

  private static Config config(String words) {
    List<String> all = List.of(words.split(" ", -1));
    return Configs.load(all.get(0)).with(all.subList(1, all.size()));
  }

  private static int[] allowed(Decisions decisions) {
    return IntStream.range(0, decisions.actions())
        .filter(action -> decisions.masks().get(action) == 1)
        .toArray();
  }

  /** Plays the first environment's episode, and returns its total cost. */
  private static double cost(VectorEnv<?, ?> envs, Agent agent) {
    double cost = 0;
    do {
      envs.actions().put(0, agent.act(envs.decisions()));
      envs.step();
      cost -= envs.rewards().get(0);
    } while (envs.terminated().get(0) == 0);
    return cost;
  }

  /** Sees only the buffers, and so checks that they hold what a network is given. */
  private static Agent likeliest(SavedPolicy policy) {
    var network = new Network(policy.architecture(), null);
    network.load(policy.parameters());
    var activations = new Activations(policy.architecture());
    return decision -> {
      var rows = new Observations();
      for (int action : allowed(decision)) {
        float[] row = new float[decision.columns()];
        decision.observations().get(action * row.length, row);
        rows.addRow(action, row, row.length);
      }
      network.forward(rows, 0, activations);
      return Selection.ARGMAX.pick(
          activations.scores(),
          rows.actions(),
          0,
          rows.scores(),
          new float[rows.scores()],
          new SplittableRandom(0));
    };
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "deeprm",
        "deeprm network.type=image",
        "steady train.window=300",
        "machines train.window=60",
        "machines network.type=scorer train.window=60",
        "deeprm network.type=packing cluster.copies=130 workload.load=1.5 workload.steps=6",
        "hpc-log train.window=400",
        "hpc-log train.window=400 network.type=logScorer",
        "pipelines"
      })
  void anEpisodeCostsWhatTheSimulatorChargesForTheSameChoices(String words) {
    Config config = config(words);
    VectorEnv<?, ?> envs = Gym.make(config, 1);
    envs.reset(7);
    var random = new SplittableRandom(1);
    double cost =
        cost(
            envs,
            decision -> {
              int[] allowed = allowed(decision);
              assertThat(allowed.length).isGreaterThan(1);
              return allowed[random.nextInt(allowed.length)];
            });
    assertThat(cost)
        .isPositive()
        .isCloseTo(costAtRandom(Kinds.of(config).experiment(config)), withinPercentage(1e-9));
  }

  private static <S, W> double costAtRandom(Experiment<S, W, ?, ?> experiment) {
    Observer<S> observer = experiment.fullLayout().newObserver();
    Policy<S> policy =
        (state, random) -> {
          var seen = new Observations();
          if (!observer.observe(state, seen)) {
            return Environment.MOVE_ON;
          }
          int[] legal =
              Arrays.stream(seen.actions(), 0, seen.scores())
                  .filter(action -> action != Observations.MASKED)
                  .toArray();
          return legal[legal.length == 1 ? 0 : random.nextInt(legal.length)];
        };
    return -Episodes.play(
        experiment.environments().get(),
        experiment.workloads().training(7, 0, 7),
        policy,
        new SplittableRandom(1));
  }

  @ParameterizedTest
  @CsvSource({
    "machines, machines workload.steps=300 eval.jobsets=3 eval.baselines=sjf",
    "pipelines, pipelines workload.requests=300 eval.episodes=2 eval.baselines=greedy"
  })
  void anAgentThatRunsOurNetworkScoresAsOurPolicyDoes(String pretrained, String words) {
    var result =
        Evaluation.of(config(words))
            .policy(pretrained)
            .agent("mine", likeliest(Policies.read(pretrained)))
            .run();
    assertThat(result.comparison().of("mine").metrics())
        .isEqualTo(result.comparison().of(pretrained).metrics());
    assertThat(result.verdict().contests()).anyMatch(contest -> contest.policy().equals("mine"));
  }

  @Test
  void anAgentWithAMemoryScoresTheSameOnAnyNumberOfThreads() {
    IntToDoubleFunction score =
        threads -> {
          var random = new SplittableRandom(1);
          return Evaluation.of(config("deeprm eval.jobsets=30 eval.baselines=sjf"))
              .agent("mine", decision -> random.nextInt(decision.actions()))
              .threads(threads)
              .run()
              .comparison()
              .of("mine")
              .score();
        };
    assertThat(score.applyAsDouble(4)).isEqualTo(score.applyAsDouble(1));
  }

  @Test
  void aMaskedActionCountsAsTheLastAllowedOne() {
    VectorEnv<?, ?> envs = Gym.make(config("deeprm network.type=image"), 1);
    Agent last = decision -> Arrays.stream(allowed(decision)).max().orElseThrow();
    Agent masked =
        decision ->
            IntStream.range(0, decision.actions())
                .filter(action -> decision.masks().get(action) == 0)
                .findFirst()
                .orElse(decision.actions() - 1);
    envs.reset(1);
    double cost = cost(envs, last);
    envs.reset(1);
    assertThat(cost(envs, masked)).isEqualTo(cost);
  }

  @Test
  void trainingEpisodesHoldNoValidationOrTestJob() throws IOException {
    // The n-th jobset has n jobs, so its size tells which it is.
    var csv = new StringBuilder("jobset,arrival,duration,cpu,memory\n");
    IntStream.rangeClosed(1, 10)
        .forEach(jobset -> csv.append((jobset + ",1,1,1,1\n").repeat(jobset)));
    Path file = Files.writeString(folder.resolve("jobs.csv"), csv);
    VectorEnv<?, ?> envs = Gym.make(Configs.load("deeprm").withWorkload(file), 100);
    envs.reset(1);
    assertThat(IntStream.range(0, 100).mapToLong(envs.jobs()::get).distinct())
        .containsOnly(1L, 2L, 3L, 4L, 5L, 6L);
    assertThatThrownBy(() -> Gym.make(config("hpc-log eval.part=all"), 1))
        .hasMessageContaining("jobs that it has not seen");
  }

  @Test
  void anEpisodeWithoutJobsEndsAtItsFirstStep() {
    VectorEnv<?, ?> envs = Gym.make(config("deeprm workload.steps=2 workload.arrivalRate=0.01"), 1);
    envs.reset(1);
    assertThat(envs.jobs().get(0)).isZero();
    assertThat(allowed(envs.decisions())).containsExactly(0);
    envs.step();
    assertThat(envs.terminated().get(0)).isOne();
  }

  @Test
  void anAgentKeepsItsConfigsScaleOnAFileOfLongerJobs() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("jobs.csv"), "jobset,arrival,duration,cpu,memory\n0,1,40,1,1\n");
    List<Float> lengths = new ArrayList<>();
    Evaluation.of(config("deeprm eval.baselines=sjf"))
        .workload(file)
        .agent(
            "mine",
            decision -> {
              lengths.add(
                  decision.observations().get(24)); // Twice the duration, in horizons of 20.
              return 0;
            })
        .run();
    assertThat(lengths).containsExactly(4f);
  }
}
