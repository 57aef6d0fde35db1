package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.InputException;
import slotwise.eval.Workers;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.config.Usage;
import slotwise.experiment.kind.Experiment;
import slotwise.experiment.result.Json;
import slotwise.train.Checkpoint;
import slotwise.train.DeviceChoice;
import slotwise.train.Progress;
import slotwise.train.Trainer;
import slotwise.train.ValidationResult;

/**
 * Every key that is set takes effect or is refused. Each declared key is given other values in
 * small experiments, until the result changes or the key is refused. If a new key fails here, say
 * in its kind's Unused...Keys class when it has no effect, or give it a value in TELLING_VALUES.
 */
class KeyEffectTest {
  private static final List<String> ANY_VALUES =
      List.of("3", "0.5", "[3, 5]", "[14, 12]", "1", "40", "0", "other");

  /** For keys that show nothing with any of those. */
  private static final Map<String, String> TELLING_VALUES =
      Map.of(
          "diego.startingWeight",
          "1000",
          "log.timeZone",
          "America/New_York",
          "slurm.settings",
          "PriorityWeightAge=0",
          "network.features",
          "../examples/WaitSoFar.java ../examples/QueueShare.java",
          "train.imitate",
          "fcfs",
          "eval.baselines",
          "fcfs",
          "train.validationRequests",
          "600");

  /** A week in which New York's clocks change, and whose dates can be read in only one order. */
  private static final LocalDateTime MARCH = LocalDateTime.of(2024, 3, 7, 0, 30);

  private static final String TRAINING =
      " train.iterations=2 train.validateEvery=1 network.hidden=3 train.batchJobs=30 train.rollouts=2 train.window=15 train.learningRate=2";
  private static final String JOBS =
      "workload.steps=25 eval.jobsets=3 train.validationJobs=30 eval.baselines=sjf";
  private static final String REQUESTS =
      "workload.requests=150 eval.episodes=1 train.validationRequests=40 workload.arrivalRate=90";

  @TempDir static Path folder;

  /** A small experiment, of which only the keys that match the pattern are tried. */
  private record Scenario(Config config, Function<Config, Object> outcome, String keys) {}

  @TestFactory
  Stream<DynamicTest> keyTakesEffectOrIsRefused() throws IOException {
    String jobFile =
        " workload.file="
            + table(
                "jobs.csv",
                "arrival,duration,cpu,memory",
                job -> job + "," + (1 + job * 7 % 12) + "," + (1 + job * 5 % 9) + ",2");
    String log =
        "cluster.capacity=12 log.tooLarge=skip workload.file="
            + table(
                "log.csv",
                "id,user,submit,runtime,estimate,cpus",
                job ->
                    "%d,u%d,%tm/%<td/2024 %<tT,%d,%d,%d"
                        .formatted(
                            job,
                            job % 3,
                            MARCH.plusHours(job),
                            600 + job * 7919 % 30000,
                            90000,
                            1 + job * 5 % 13));
    String trace =
        " workload.file="
            + table("arrivals.csv", "timestamp", request -> "" + request * request / 5000.0);
    String datedTrace =
        " workload.file="
            + table(
                "dated.csv",
                "timestamp",
                request -> "03/13/2024 %tT".formatted(MARCH.plusSeconds(request)));
    Map<String, Scenario> scenarios = new LinkedHashMap<>();
    scenarios.put("eval deeprm", evaluating("deeprm", JOBS, "deeprm", "(?!machines).*"));
    scenarios.put(
        "eval deeprm on a file",
        evaluating("deeprm", JOBS + jobFile, "sjf", "(workload|eval)\\..*"));
    scenarios.put(
        "eval machines",
        evaluating("machines", JOBS + " workload.load=2", "diego", "(machines|diego)\\..*"));
    // This log names no nodes or partitions, so every layout of it is one pool.
    scenarios.put(
        "eval hpc-log",
        evaluating("hpc-log", log + " eval.baselines=easy", "sjf-guard", "(?!cluster.layout).*"));
    scenarios.put(
        "eval pipelines",
        evaluating("pipelines", REQUESTS + " eval.baselines=ed-dyn", "grandslam", ".*"));
    scenarios.put(
        "eval pipelines on a file",
        evaluating(
            "pipelines",
            REQUESTS + trace + " workload.arrivalRate=none eval.baselines=[]",
            "greedy",
            "(workload|eval|grandslam|ed)\\.(?!dates|referenceBatch).*"));
    scenarios.put(
        "eval pipelines on dates",
        evaluating(
            "pipelines", REQUESTS + datedTrace + " eval.baselines=[]", "greedy", "workload.dates"));
    scenarios.put("train deeprm", training("deeprm", JOBS));
    scenarios.put(
        "train an image network on a file",
        training("deeprm-paper", JOBS + jobFile + " train.fixedJobsets=2"));
    scenarios.put("train by imitation", training("deeprm", JOBS + " train.algorithm=imitation"));
    scenarios.put(
        "train in vain",
        new Scenario(
            config("deeprm", JOBS + TRAINING + " train.learningRate=0"),
            KeyEffectTest::trained,
            "train.stopAfter"));
    scenarios.put("train hpc-log", training("hpc-log", log));
    scenarios.put(
        "start hpc-log",
        new Scenario(
            config("hpc-log", log),
            config -> Kinds.LOG.experiment(config).defaultStart().map(SavedPolicy::weightsSha256),
            "train.start"));
    scenarios.put("train pipelines", training("pipelines", REQUESTS));
    assertThat(scenarios.values().stream().map(scenario -> Kinds.of(scenario.config)).distinct())
        .hasSameSizeAs(Kinds.ALL);
    return scenarios.entrySet().stream()
        .flatMap(scenario -> tests(scenario.getKey(), scenario.getValue()));
  }

  private static Stream<DynamicTest> tests(String name, Scenario scenario) {
    Object usual = scenario.outcome.apply(scenario.config);
    assertThat(scenario.outcome.apply(scenario.config)).as("%s, repeated", name).isEqualTo(usual);
    return scenario.config.schema().keys().stream()
        .filter(key -> key.name().matches(scenario.keys))
        .map(key -> named(key, scenario.config))
        .map(
            key ->
                DynamicTest.dynamicTest(
                    name + ": " + key,
                    () ->
                        assertThat(
                                valuesFor(key)
                                    .anyMatch(value -> isNoticed(key, value, scenario, usual)))
                            .as("%s takes effect or is refused in %s", key, name)
                            .isTrue()));
  }

  /** A value that its type refuses, or that the key has already, tells nothing. */
  private static boolean isNoticed(Key<?> key, String value, Scenario scenario, Object usual) {
    Config changed;
    try {
      changed = scenario.config.withOption("--set", List.of(key + "=" + value));
    } catch (InputException wrongType) {
      return false;
    }
    try {
      return !changed.values().equals(scenario.config.values())
          && !scenario.outcome.apply(changed).equals(usual);
    } catch (InputException refused) {
      return true;
    }
  }

  /** The words of a choice are among those that describe its allowed values. */
  private static Stream<String> valuesFor(Key<?> key) {
    return Stream.of(
            Stream.ofNullable(TELLING_VALUES.get(key.name()))
                .flatMap(values -> Stream.of(values.split(" "))),
            Stream.of(key.allowed().split("[ ,]+", -1))
                .filter(
                    word ->
                        word.matches("(?!none|auto)[a-z].*")
                            && key.allowed().matches("(one of|some of|true or) .*")),
            ANY_VALUES.stream())
        .flatMap(values -> values);
  }

  /** The key of the config's first entry, such as machines.fast.speed. */
  private static Key<?> named(Key<?> key, Config config) {
    return key.named(
        config.namesIn(key.section()).stream()
            .filter(name -> key.name().matches("[a-z]+\\.[A-Z]+\\..*"))
            .findFirst()
            .orElse("cpu"),
        "NLU");
  }

  private static Scenario evaluating(String base, String settings, String policy, String keys) {
    return new Scenario(
        config(base, settings),
        config -> {
          List<Object> outcome = new ArrayList<>();

          var result =
              Evaluation.of(config)
                  .policy(policy)
                  .threads(1)
                  .onScheduleRows(cells -> outcome.add(List.of(cells)))
                  .run();
          outcome.add(Json.text(result.findings().summary().data()));
          return outcome;
        },
        keys);
  }

  private static Scenario training(String base, String settings) {
    return new Scenario(
        config(base, settings + TRAINING),
        KeyEffectTest::trained,
        "(train|network)\\.(?!stopAfter|start).*|cluster.backlog");
  }

  private static Object trained(Config config) {
    Experiment<?, ?, ?, ?> experiment = Kinds.of(config).experiment(config);
    UnusedKeys.refuse(config, Usage.training(experiment.baselines()), Kinds.unusedKeys(config));
    return train(experiment);
  }

  /** The weights and the validation score at each checkpoint. */
  private static <S, W> Object train(Experiment<S, W, ?, ?> experiment) {
    List<Object> outcome = new ArrayList<>();
    var device =
        DeviceChoice.of(
            DeviceChoice.Request.CPU, experiment.layout(), experiment.training().hidden());
    try (var workers = new Workers(1);
        var trainer =
            new Trainer<>(
                experiment.task(workers), experiment.training(), device.devices(), workers)) {
      trainer.train(
          Optional.empty(),
          new Trainer.Listener() {
            @Override
            public void onIteration(Progress progress) {
              outcome.add(progress.trainingScore());
            }

            @Override
            public void onCheckpoint(Checkpoint checkpoint) {
              ValidationResult last = checkpoint.last().validation();
              outcome.addAll(
                  List.of(
                      Arrays.hashCode(checkpoint.last().parameters()),
                      last.score(),
                      last.selection()));
            }
          });
    }
    return outcome;
  }

  private static Config config(String base, String settings) {
    return Configs.load(base).with(settings.split(" ", -1)).asSaved();
  }

  private static Path table(String name, String header, IntFunction<String> row)
      throws IOException {
    return Files.write(
        folder.resolve(name),
        Stream.concat(Stream.of(header), IntStream.range(0, 200).mapToObj(row)).toList());
  }
}
