package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.file.SavedPolicy;
import slotwise.eval.stats.Outcome;
import slotwise.experiment.config.Config;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.verdict.Caveat;
import slotwise.experiment.verdict.Verdict;

class VerdictTest {
  private static final Config PAPER =
      Configs.load("deeprm").with("eval.jobsets=40", "eval.baselines=sjf");
  private static final Config BRIEF_TRAINING =
      PAPER.with("train.iterations=1", "train.validationJobs=500", "train.batchJobs=70");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"deeprm, WIN, win", "fcfs, LOSS, loss"})
  void aClearDifferenceIsAWinOrALoss(String policy, Outcome outcome, String inJson) {
    EvaluationResult<?> result = Evaluation.of(PAPER).policy(policy).run();

    assertThat(result.verdict().leader()).isEqualTo(policy);
    assertThat(result.verdict().outcome()).contains(outcome);
    assertThat(result.findings().summary().data()).containsEntry("outcome", inJson);
  }

  @Test
  void aLeadOnTooFewJobsIsATie() {
    Verdict verdict = verdict(PAPER.with("eval.jobsets=2"), "deeprm");

    assertThat(verdict.outcome()).contains(Outcome.TIE);
    assertThat(verdict.sentences().get(0))
        .startsWith("No clear difference")
        .contains("too few jobs");
  }

  @Test
  void aLonePolicyHasNoOutcome() {
    assertThat(verdict(PAPER, "sjf").outcome()).isEmpty();
  }

  @Test
  void thePapersLoadGrowsTheQueueAndPutsOffLongJobs() {
    assertThat(verdict(PAPER, "deeprm").caveats())
        .extracting(Caveat::kind)
        .contains(Caveat.Kind.QUEUE_GROWS, Caveat.Kind.LATE_STARTS)
        .doesNotContain(Caveat.Kind.UNTRAINED, Caveat.Kind.OUTSIDE_TRAINING);
  }

  @Test
  void aLoadThatIsKeptUpWithNeedsNoCaveat() {
    Config light = PAPER.with("workload.arrivalRate=0.2", "workload.steps=1000");

    assertThat(verdict(light, "sjf").caveats()).isEmpty();
  }

  @Test
  void aPipelineThatFallsBehindSaysSo() {
    Config config = Configs.load("pipelines").with("eval.episodes=1", "eval.baselines=greedy");
    Verdict verdict = verdict(config, "fifo-shared");

    assertThat(verdict.outcome()).contains(Outcome.LOSS);
    assertThat(said(verdict, Caveat.Kind.QUEUE_GROWS))
        .contains("does not grow steadily under greedy");
  }

  @Test
  void aJobThatWaitsFarLongerIsNamedThoughAnotherWaitsLongUnderTheRule() {
    Config config =
        Configs.load("hpc-log")
            .with("eval.part=all", "eval.baselines=easy")
            .withWorkload(Path.of("src/test/resources/masked-starvation.swf.gz"));
    Verdict verdict = verdict(config, "sjf-easy");

    assertThat(verdict.outcome()).contains(Outcome.TIE);
    assertThat(said(verdict, Caveat.Kind.LONGER_WAITS))
        .contains(
            "1 job waits far longer than under easy", "job 12, which waits 49.9 h against 4.5 min");
  }

  @ParameterizedTest
  @CsvSource({"0, 0 s", "38, 38 s", "170, 2.8 min", "151200, 42.0 h"})
  void aShortWaitIsNotRoundedToNothing(double seconds, String text) {
    assertThat(Numbers.duration(seconds)).isEqualTo(text);
  }

  @Test
  void unusualColumnsAreExplainedWhereTheyAreShown() {
    assertThat(notes(PAPER.with("eval.baselines=vcg")))
        .contains("Fair to tenants is", "Payment per job is");
    assertThat(notes(PAPER.with("workload.tenants=1"))).doesNotContain("Fair to", "Payment");
  }

  @Test
  void aRunThatLearnsNothingSaysSo() throws IOException {
    Config still = BRIEF_TRAINING.with("train.learningRate=1e-12");
    TrainingResult run = new Training().start(still, folder);

    assertThat(run.best().iteration()).isZero();
    assertThat(said(run.test().verdict(), Caveat.Kind.UNTRAINED))
        .startsWith("Training did not help");
    assertThat(run.test().verdict().caveats(Caveat.Kind.OUTSIDE_TRAINING)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "deeprm | cluster.capacity=40,40 | cluster.capacity is [40, 40], not [10, 10]",
        "deeprm | objective=completionTime | objective is completionTime, not slowdown",
        "deeprm | workload.arrivalRate=0.2 | the load is",
        "deeprm | workload.shortDuration=8,9 | the mean duration of a job is",
        "deeprm | workload.steps=500 | an episode's length in ticks is 499, not 49",
        "hpc-log | cluster.capacity=2000000 | the capacity in processors is 2,000,000, not 786,",
        "pipelines | stages.QA.instances=46 | the mean number of instances at a stage is 10",
        "pipelines | pipeline.noise=0.1 | pipeline.noise is 0.1, not 0",
        "pipelines | workload.arrivalRate=200 | the rate of requests a second for each instance is"
      })
  void aBundledPolicyNamesWhatDiffersFromItsTraining(String name, String change, String expected) {
    Config config = Configs.load(name).with(change);

    assertThat(trainingCaveats(config, Policies.read(name))).contains(expected);
  }

  @Test
  void noBundledPolicyIsOutsideItsOwnConfig() {
    for (String name : Policies.pretrained()) {
      assertThat(trainingCaveats(Configs.load(name), Policies.read(name))).as(name).isEmpty();
    }
  }

  @Test
  void aPolicyRemembersTheJobFileThatItWasTrainedOn() throws IOException {
    String jobs =
        IntStream.range(0, 200)
            .mapToObj(job -> job + "," + job + ",1,7,2\n")
            .collect(Collectors.joining("", "job,arrival,duration,cpu,memory\n", ""));
    Path file = Files.writeString(folder.resolve("jobs.csv"), jobs);
    Config config = Configs.load("deeprm").with("train.iterations=1", "eval.baselines=sjf");
    TrainingResult run = new Training().start(config.withWorkload(file), folder.resolve("run"));
    Files.delete(file);

    assertThat(trainingCaveats(PAPER, run.bestPolicy()))
        .contains("the longest duration is 15, not 1");
  }

  private static Verdict verdict(Config config, String policy) {
    return Evaluation.of(config).policy(policy).run().verdict();
  }

  private static String notes(Config config) {
    return String.join(" ", Evaluation.of(config).run().findings().notes());
  }

  private static String said(Verdict verdict, Caveat.Kind kind) {
    return verdict.caveats(kind).stream().map(Caveat::sentence).collect(Collectors.joining());
  }

  /** Plays no policy, which would be slow. */
  private static String trainingCaveats(Config config, SavedPolicy policy) {
    EnvironmentKind<?, ?, ?> kind = Kinds.of(config);
    return TrainingCaveats.of(kind, config, kind.evaluationSet(config, Optional.empty()))
        .on("policy", policy.origin())
        .stream()
        .map(Caveat::sentence)
        .collect(Collectors.joining());
  }
}
