package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import slotwise.agent.rules.IndexRule;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.eval.Comparison;
import slotwise.eval.PolicyResult;
import slotwise.eval.cluster.ClusterMetrics;
import slotwise.experiment.config.Config;
import slotwise.experiment.sweep.Cell;
import slotwise.experiment.sweep.Grid;
import slotwise.experiment.sweep.Sweep;
import slotwise.experiment.sweep.SweepResults;

class JavaApiTest {
  private static final Config SMALL =
      Configs.load("deeprm")
          .with(
              "train.iterations=6",
              "train.validateEvery=3",
              "train.validationJobs=500",
              "eval.jobsets=20",
              "eval.baselines=sjf");

  @TempDir Path folder;

  /** The built-in sjf, written again. */
  private static final class Shortest extends IndexRule {
    @Override
    protected double priority(ClusterState state, int slot, int machine) {
      return -state.duration(slot);
    }
  }

  @Test
  void aProgramTrainsAndEvaluatesWithoutAnythingBeingPrinted() throws IOException {
    var printed = new ByteArrayOutputStream();
    PrintStream out = System.out;
    PrintStream err = System.err;
    List<Integer> heard = new ArrayList<>();
    TrainingResult run;
    EvaluationResult<ClusterMetrics> result;
    try (var capture = new PrintStream(printed)) {
      System.setOut(capture);
      System.setErr(capture);
      run =
          new Training().listener(progress -> heard.add(progress.iteration())).start(SMALL, folder);
      result =
          Evaluation.of(Kinds.CLUSTER, SMALL)
              .policy("mine", run.bestPolicy())
              .rule("shortest", Shortest::new)
              .run();
    } finally {
      System.setOut(out);
      System.setErr(err);
    }

    assertThat(printed.toByteArray()).isEmpty();
    assertThat(heard).containsExactly(1, 2, 3, 4, 5, 6);
    assertThat(run.history()).hasSize(6);
    Comparison<ClusterMetrics> comparison = result.comparison();
    assertThat(comparison.of("shortest").metrics()).isEqualTo(comparison.of("sjf").metrics());
    assertThat(comparison.of("mine").metrics().overall().meanSlowdown())
        .isEqualTo(run.test().comparison().of(folder.getFileName() + "/best.policy").score());
  }

  @Test
  void schedulesComeTypedAndAgreeWithTheMetrics() {
    List<Schedule> schedules = new ArrayList<>();

    var result =
        Evaluation.of(Kinds.CLUSTER, SMALL)
            .onSchedules((policy, own) -> schedules.addAll(own))
            .run();

    PolicyResult<ClusterMetrics> sjf = result.comparison().of("sjf");
    assertThat(schedules).hasSize(20);
    assertThat(schedules.stream().mapToDouble(one -> one.totalCost(Objective.SLOWDOWN)).sum())
        .isCloseTo(sjf.score() * sjf.metrics().overall().jobs(), within(1e-6));
  }

  @Test
  void aRuleCannotTakeAnotherPolicysName() {
    var evaluation = Evaluation.of(Kinds.CLUSTER, SMALL).rule("mine", Shortest::new);

    for (String taken : List.of("sjf", "mine")) {
      assertThatThrownBy(() -> evaluation.rule(taken, Shortest::new))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("Choose another name");
    }
  }

  @Test
  void aConfigOfAnotherKindIsRefused() {
    assertThatThrownBy(() -> Evaluation.of(Kinds.LOG, SMALL))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("cluster config");
  }

  @Test
  void badInputLeavesNoFolder() {
    Path run = folder.resolve("run");

    assertThatThrownBy(
            () ->
                new Training()
                    .start(SMALL.with("workload.longDuration=30,40", "cluster.horizon=20"), run))
        .isInstanceOf(InputException.class);
    assertThat(run).doesNotExist();
  }

  @Test
  void aSweepGivesEachCellsResult() throws IOException {
    List<Cell> cells = Grid.cells(SMALL, List.of(), List.of("workload.arrivalRate=0.2,0.9"));

    SweepResults results = new Sweep(cells, 1, 2).run(folder);

    assertThat(results.failures()).isEmpty();
    assertThat(results.of(cells.get(0)).learned().mean())
        .isLessThan(results.of(cells.get(1)).learned().mean());
  }
}
