package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.FinishedJob;
import slotwise.env.cluster.JobFeatures;
import slotwise.env.log.BusyLog;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.experiment.config.Config;
import slotwise.experiment.sweep.Cell;
import slotwise.experiment.sweep.Grid;
import slotwise.experiment.sweep.LocalExecutor;
import slotwise.experiment.sweep.Sweep;
import slotwise.experiment.sweep.SweepFolder;
import slotwise.experiment.sweep.SweepResults;
import slotwise.train.DeviceChoice;
import slotwise.train.Progress;

/** Costs, features and rules that users write. */
class UserCodeTest {
  /** Each has its method on line 2, and a place for a fault on line 3. */
  private static final Map<String, String> CLASSES =
      Map.of(
          "Cost",
          """
          public class Cost implements slotwise.env.cluster.Objective {
            public double cost(slotwise.env.cluster.FinishedJob job) {
              return %s job.slowdown();
            }
          }
          """,
          "Inputs",
          """
          public class Inputs implements slotwise.env.cluster.JobFeatures {
            public void describe(slotwise.env.cluster.ClusterState state, int slot, int machine, double[] values) {
              values[0] = %s Math.log1p(state.waited(slot));
            }
            public int width() { return 1; }
          }
          """,
          "Rule",
          """
          public class Rule extends slotwise.agent.rules.IndexRule {
            protected double priority(slotwise.env.cluster.ClusterState state, int slot, int machine) {
              return %s -state.duration(slot);
            }
          }
          """);

  private static final String SHORT =
      "train.iterations=4 train.validateEvery=2 network.hidden=4 train.batchJobs=60 workload.steps=25 eval.jobsets=3 train.validationJobs=60";

  @TempDir Path folder;

  /** While this property is true, a class with a fault fails. It stands for a rare kind of job. */
  private final String trigger = "slotwise.test." + UUID.randomUUID();

  private final List<String> messages = new ArrayList<>();

  @BeforeEach
  void writeSoundFiles() throws IOException {
    for (String name : CLASSES.keySet()) {
      write(name, "");
    }
    Files.writeString(
        folder.resolve("my.yaml"),
        "objective: Cost.java\nnetwork.features: Inputs.java\neval.baselines: [Rule.java, sjf]\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Cost | (new double[0])[0] | line 3: it failed with ArrayIndexOutOfBoundsException",
        "Cost | 0 / 0.0 | line 2: cost returned NaN",
        "Inputs | (new double[0])[0] | line 3: it failed with ArrayIndexOutOfBoundsException",
        "Inputs | 1e40 | line 2: describe set values[0] to 1.0E40",
        "Rule | (new double[0])[0] | line 3: it failed with ArrayIndexOutOfBoundsException",
        "Rule | 0 / 0.0 | line 2: priority returned NaN"
      })
  void aRunThatAClassBrokeEndsAsAnUnbrokenOneOnceItIsMended(
      String name, String fault, String message) throws IOException {
    TrainingResult unbroken = training().start(config(), folder.resolve("unbroken"));
    Path run = folder.resolve("run");
    String file = breakRun(name, fault, run, message).toString();
    assertThatThrownBy(() -> training().resume(run)).hasMessageStartingWith(file + ", " + message);

    write(name, "int");
    assertThatThrownBy(() -> training().resume(run))
        .hasMessageStartingWith(file + ", line 3: it does not compile");

    write(name, "");
    TrainingResult resumed = training().resume(run);
    assertThat(messages).containsExactly("The run goes on with the mended " + file + ".");
    assertThat(last(resumed).weightsSha256()).isEqualTo(last(unbroken).weightsSha256());
    assertThat(scores(resumed.test())).isEqualTo(scores(unbroken.test()));
    assertThat(run.resolve(name + ".java")).hasSameTextualContentAs(Path.of(file));
  }

  @Test
  void aMendedCostScoresTheEarlierNetworksAgain() throws IOException {
    Path run = folder.resolve("run");
    breakRun("Cost", "0 / 0.0", run, "line 2");
    write("Cost", "1000 +");
    assertThat(training().resume(run).best().score()).isGreaterThan(1000);
  }

  @Test
  void mendedFeaturesMustKeepTheirWidth() throws IOException {
    Path run = folder.resolve("run");
    Path file = breakRun("Inputs", "0 / 0.0", run, "line 2");
    Files.writeString(file, CLASSES.get("Inputs").formatted("").replace("return 1;", "return 2;"));
    assertThatThrownBy(() -> training().resume(run)).hasMessageContaining("weights for 1 of");
    write("Inputs", "");
    assertThat(training().resume(run).ending()).isEqualTo(TrainingResult.Ending.COMPLETE);
  }

  @Test
  void aPausedRunKeepsItsOwnCopies() throws IOException {
    TrainingResult unbroken = training().threads(1).start(config(), folder.resolve("unbroken"));
    training().timeLimitSeconds(1e-9).start(config(), folder.resolve("paused"));
    Path run = Files.move(folder.resolve("paused"), folder.resolve("moved"));
    write("Cost", "1000 *");
    Files.delete(folder.resolve("Inputs.java"));

    Path copy = run.resolve("Rule.java");
    String text = Files.readString(copy);
    Files.writeString(copy, text + "// Changed.");
    assertThatThrownBy(() -> training().resume(run)).hasMessageStartingWith(copy + " has changed");

    Files.writeString(copy, "\uFEFF" + text.replace("\n", "\r\n"));
    messages.clear();
    assertThat(last(training().resume(run)).weightsSha256())
        .isEqualTo(last(unbroken).weightsSha256());
    assertThat(messages).singleElement().asString().contains("Cost.java has changed");

    Path listing = Files.writeString(run.resolve("sources.json"), "{}");
    assertThatThrownBy(() -> training().resume(run)).hasMessageContaining("Delete it");
    Files.delete(listing);
    training().resume(run);
    assertThat(listing).content().contains("Cost.java");
  }

  @Test
  void aPolicyRunsOnlyTheFeaturesThatItsUserNames() throws IOException {
    write("Inputs", "System.setProperty(\"" + trigger + "\", \"ran\") == \"\" ? 0 :");
    write("Cost", "System.setProperty(\"" + trigger + "\", \"ran\") == \"\" ? 0 :");
    TrainingResult run = training().start(config(), folder.resolve("run"));
    String policy = run.folder().resolve("best.policy").toString();
    assertThat(System.clearProperty(trigger)).isEqualTo("ran");

    Config plain =
        Configs.load("deeprm").with("workload.steps=25", "eval.jobsets=3", "eval.baselines=sjf");
    assertThatThrownBy(() -> Evaluation.of(plain).policy(policy).run())
        .hasMessageContaining("needs the features of Inputs.java")
        .hasMessageContaining("network.features");
    assertThatThrownBy(
            () -> training().fineTune(Policies.read(policy), plain, folder.resolve("no")))
        .hasMessageContaining("needs the features of Inputs.java");
    write("Inputs", "");
    Config other = plain.with("network.features=" + folder.resolve("Inputs.java"));
    assertThatThrownBy(() -> Evaluation.of(other).policy(policy).run())
        .hasMessageContaining("trained with another text of Inputs.java");
    assertThat(System.getProperty(trigger)).isNull();

    Config own = Configs.load(run.folder().resolve("config.yaml"));
    assertThat(scores(Evaluation.of(own).policy(policy).run())).isEqualTo(scores(run.test()));
    Config otherCost = own.with("objective=" + write("Cost", "2 *"));
    assertThat(Evaluation.of(otherCost).policy(policy).run().verdict().caveats().toString())
        .contains("Cost.java has changed");
  }

  /** The runs of a sweep begin as resumed ones do, here and on Spark. */
  @Test
  void aSweepOnALogAddsTheFeaturesToThePretrainedPolicy() throws IOException {
    Config config =
        Configs.load("hpc-log")
            .withWorkload(Files.writeString(folder.resolve("log.swf"), new BusyLog(600).swf()))
            .with("train.iterations=0", "eval.baselines=easy");
    List<Cell> cells =
        Grid.cells(
            config, List.of(), List.of("network.features=none," + folder.resolve("Inputs.java")));
    double pretrained =
        Evaluation.of(config).policy("hpc-log").run().comparison().of("hpc-log").score();
    assertThat(new Sweep(cells, 1, 2).run(folder.resolve("sweep")).cells())
        .hasSize(2)
        .allSatisfy(cell -> assertThat(cell.learned().mean()).isCloseTo(pretrained, within(1e-9)));
  }

  @Test
  void aSweepGoesOnWithAMendedFileButNotWithAChangedOne() throws IOException {
    Path out = folder.resolve("sweep");
    Path file = write("Cost", faulty("0 / 0.0"));
    Sweep first = sweep();
    try (SweepFolder open = first.open(out)) {
      SweepResults results =
          first.finish(
              open,
              LocalExecutor::new,
              message -> System.setProperty(trigger, "" + message.endsWith("finished")));
      assertThat(results.failures().values())
          .containsExactly(
              file + ", line 2: cost returned NaN, but a cost must be a finite number.");
    }

    write("Cost", "1000 +");
    SweepResults mended = sweep().run(out);
    assertThat(mended.failures()).isEmpty();
    assertThat(mended.cells())
        .allSatisfy(cell -> assertThat(cell.learned().mean()).isGreaterThan(1000));

    write("Cost", "");
    assertThatThrownBy(() -> sweep().run(out))
        .hasMessageContaining("Cost.java differs from the copy");
  }

  @ParameterizedTest
  @CsvSource({"Cost, cost", "Inputs, describe"})
  void aCostOrFeatureThatRemembersIsRefused(String name, String method) throws IOException {
    Files.writeString(
        folder.resolve(name + ".java"),
        CLASSES.get(name).formatted("1e-3 * calls++ +").replaceFirst("\\{", "{ int calls;"));
    assertThatThrownBy(
            () -> training().start(config().with("train.batchJobs=300"), folder.resolve("run")))
        .hasMessageContaining("line 2: " + method + " gave two answers");
  }

  @Test
  void aRuleThatRemembersGivesOneResultOnAnyNumberOfThreads() throws IOException {
    Files.writeString(
        folder.resolve("Rule.java"),
        CLASSES.get("Rule").formatted("calls++ % 7").replaceFirst("\\{", "{ int calls;"));
    Config config = config().with("eval.jobsets=20");
    assertThat(scores(Evaluation.of(config).threads(1).run()))
        .isEqualTo(scores(Evaluation.of(config).threads(3).run()));
  }

  @Test
  void aProgramsOwnInstancesTrainAsTheFilesDo() throws IOException {
    class Inputs implements JobFeatures {
      @Override
      public int width() {
        return 1;
      }

      @Override
      public void describe(ClusterState state, int slot, int machine, double[] values) {
        values[0] = Math.log1p((double) state.waited(slot));
      }
    }
    Config given =
        config().withObjective("cost", FinishedJob::slowdown).withFeatures("inputs", Inputs::new);
    Path run = folder.resolve("given");
    training().timeLimitSeconds(1e-9).start(given, run);
    assertThatThrownBy(() -> training().resume(run)).hasMessageContaining("Only such a program");
    assertThat(last(training().resume(run, given)).weightsSha256())
        .isEqualTo(last(training().start(config(), folder.resolve("files"))).weightsSha256());
  }

  @Test
  void theEntropyBonusWeighsAlikeInAnyUnitOfCost() throws IOException {
    List<Double> norms = new ArrayList<>();
    for (String factor : List.of("1 *", "1024 *")) {
      write("Cost", factor);
      training()
          .listener(progress -> norms.add(progress.gradientNorm()))
          .start(
              config().with("train.iterations=1", "train.entropyBonus=1000"),
              folder.resolve("run" + norms.size()));
    }
    assertThat(norms.get(1) / norms.get(0)).isCloseTo(1024, within(1e-3));
  }

  /** The files say what slowdown and sjf do, so they must give the same figures. */
  @ParameterizedTest
  @CsvSource({
    "deeprm-paper, sjf, workload.steps=25 eval.jobsets=3 train.validationJobs=60 train.fixedJobsets=2 train.rollouts=2",
    "machines, sjf, workload.steps=10 eval.jobsets=2 train.validationJobs=60 train.batchJobs=60",
    "steady, sjf, workload.steps=100 eval.jobsets=2 train.validationJobs=60 train.batchJobs=60 train.window=50",
    "hpc-log, sjf-firstfit, train.window=100 train.batchJobs=100"
  })
  void theyWorkOnEveryKindOfCluster(String base, String rule, String small) throws IOException {
    Config config = Configs.load(base).with(small.split(" ", -1)).with("train.iterations=1");
    if (base.equals("hpc-log")) {
      config =
          config.withWorkload(Files.writeString(folder.resolve("log.swf"), new BusyLog(600).swf()));
    }
    Path ownRule = folder.resolve("Rule.java");
    Config own =
        config.with(
            "objective=" + folder.resolve("Cost.java"),
            "network.features=" + folder.resolve("Inputs.java"),
            "eval.baselines=" + rule + "," + ownRule);
    TrainingResult run = training().start(own, folder.resolve("run"));
    assertThat(last(run).userFeatures()).isPresent();
    Comparison<?> builtIn =
        Evaluation.of(config.with("objective=slowdown", "eval.baselines=" + rule))
            .policy(ownRule.toString())
            .run()
            .comparison();
    assertThat(run.test().comparison().of("Rule.java").score())
        .isCloseTo(builtIn.of(ownRule.toString()).score(), within(1e-9));
  }

  @Test
  void pipelinesTakeFeaturesAndRulesButNoCost() throws IOException {
    Config config =
        Configs.load("pipelines")
            .with(
                "train.iterations=1 train.batchJobs=60 workload.requests=150 eval.episodes=1 train.validationRequests=40 workload.arrivalRate=90"
                    .split(" ", -1))
            .with("eval.baselines=../examples/LargestBatch.java");
    TrainingResult run =
        training()
            .start(
                config.with("network.features=../examples/QueueShare.java"), folder.resolve("run"));
    assertThat(last(run).architecture().inputs()).isEqualTo(last(run).layout().inputs() + 1);
    assertThat(run.test().comparison().bestBaseline().orElseThrow().policy())
        .isEqualTo("LargestBatch.java");

    assertThatThrownBy(
            () ->
                training().check(config.with("network.features=" + folder.resolve("Inputs.java"))))
        .hasMessageContaining("implements Features<PipelineState>");
    assertThatThrownBy(() -> config.with("objective=Cost.java"))
        .hasMessageContaining("pipelines have no other objective");
  }

  /** Starts a run whose class fails after the first checkpoints, and returns that class's file. */
  private Path breakRun(String name, String fault, Path run, String message) throws IOException {
    Path file = write(name, faulty(fault));
    Training training =
        training()
            .listener(progress -> System.setProperty(trigger, "" + (progress.iteration() > 2)));
    assertThatThrownBy(() -> training.start(config(), run))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(file + ", " + message);
    return file.toRealPath();
  }

  private String faulty(String fault) {
    return "Boolean.getBoolean(\"" + trigger + "\") ? " + fault + " :";
  }

  private Path write(String name, String fault) throws IOException {
    return Files.writeString(folder.resolve(name + ".java"), CLASSES.get(name).formatted(fault));
  }

  private Config config() {
    return Configs.load(folder.resolve("my.yaml")).with(SHORT.split(" ", -1));
  }

  private Sweep sweep() {
    return new Sweep(
        Grid.cells(config(), List.of(), List.of("workload.arrivalRate=0.5,0.7")), 1, 1);
  }

  private Training training() {
    return new Training()
        .threads(3)
        .device(DeviceChoice.Request.CPU)
        .listener(
            new TrainingListener() {
              @Override
              public void onProgress(Progress progress) {}

              @Override
              public void onMessage(String message) {
                messages.add(message);
              }
            });
  }

  private static SavedPolicy last(TrainingResult run) {
    return PolicyFile.read(run.folder().resolve("last.policy"));
  }

  private static List<Double> scores(EvaluationResult<?> result) {
    return result.comparison().results().stream().map(PolicyResult::score).toList();
  }
}
