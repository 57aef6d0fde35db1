package example;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import slotwise.agent.api.Decision;
import slotwise.agent.api.Scheduler;
import slotwise.agent.rules.IndexRule;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Machine;
import slotwise.experiment.Configs;
import slotwise.experiment.Evaluation;
import slotwise.experiment.Kinds;
import slotwise.experiment.Training;

/** Trains a policy, compares it with a rule of our own, and asks it for a decision. */
public final class TrainEvaluateEmbed {
  private TrainEvaluateEmbed() {}

  public static void main(String[] arguments) throws IOException {
    // Without these two overrides, training takes about a minute and learns a better policy.
    var config = Configs.load("deeprm").with("train.iterations=200").with("eval.jobsets=50");
    var run =
        new Training()
            .listener(progress -> System.out.println("Iteration " + progress.iteration()))
            .start(config, Files.createTempDirectory(Path.of("target"), "run"));

    var result =
        Evaluation.of(Kinds.CLUSTER, config)
            .policy("learned", run.bestPolicy())
            .rule("smallest-area", SmallestArea::new)
            .run();
    for (var row : result.comparison().ranked()) {
      System.out.printf("%-14s mean slowdown %.2f%n", row.policy(), row.score());
    }

    // A simulator of your own would describe its cluster like this before each decision.
    var machines = List.of(new Machine(List.of(10, 10), 1.0)); // CPUs and memory, then speed.
    var scheduler = Scheduler.load(run.bestPolicyFile(), machines, 0);
    scheduler.at(0);
    scheduler.waiting(1, 0, 12, 8, 2); // The job, its arrival, duration, CPUs and memory.
    scheduler.waiting(2, 0, 1, 6, 1);
    if (scheduler.decide() instanceof Decision.Start start) {
      System.out.println("Start job " + start.job() + " at tick " + start.time());
    } else {
      System.out.println("Wait for the next tick");
    }
  }

  /** Starts the job with the least demand times duration first. */
  static final class SmallestArea extends IndexRule {
    @Override
    protected double priority(ClusterState state, int slot, int machine) {
      return -(state.demand(slot, 0) + state.demand(slot, 1)) * state.runTicks(slot, machine);
    }
  }
}
