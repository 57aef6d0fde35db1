package slotwise.cli.experiment;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.network.Selection;
import slotwise.cli.output.Findings;
import slotwise.cli.report.Report;
import slotwise.env.InputException;
import slotwise.env.Workloads;
import slotwise.env.cluster.Window;
import slotwise.env.observe.Layout;
import slotwise.eval.Contender;
import slotwise.eval.Workers;
import slotwise.experiment.config.Config;
import slotwise.experiment.log.LogKeys;
import slotwise.experiment.pipeline.PipelineKeys;
import slotwise.train.algorithm.TrainingConfig;
import slotwise.train.rollout.TrainingTask;

/**
 * A config that has been checked in full: all that the commands need of one environment.
 *
 * @param <S> the state that a policy sees
 * @param <W> the workload of one episode
 */
public interface Experiment<S, W> {
  static Experiment<?, ?> of(Config settings) {
    if (settings.schema() == PipelineKeys.SCHEMA) {
      return PipelineExperiment.of(settings);
    }
    return settings.schema() == LogKeys.SCHEMA
        ? LogExperiment.of(settings)
        : ClusterExperiment.of(settings);
  }

  /** How a new network sees the state. */
  Layout<S> layout();

  /** How a saved policy sees it. Refuses, by name, a policy whose observations do not suit. */
  Layout<S> layoutOf(String name, SavedPolicy policy);

  /** What a policy file keeps for a simulator that embeds it. Only clusters have one. */
  Optional<Window> window();

  TrainingConfig recipe();

  Workloads<W> workloads();

  /** What the trainer sees of it. The teacher is made only if the recipe imitates. */
  TrainingTask<S, W> problem(Layout<S> layout, Workers workers);

  default TrainingTask<S, W> problem(Workers workers) {
    return problem(layout(), workers);
  }

  List<String> baselines();

  boolean isRule(String name);

  /** The rules that can run here, for a message. */
  String ruleNames();

  /** The named rules, each tuned on this experiment's training workloads. */
  List<Contender<S>> tunedRules(List<String> names, Workers workers);

  /** Rules that nobody named, but that the named ones are best read beside. */
  default List<Contender<S>> companions(List<String> names, Workers workers, PrintWriter err) {
    return List.of();
  }

  /** The rule in a user's Java file. */
  Contender<S> userRule(String file) throws IOException;

  default Contender<S> learned(String name, SavedPolicy policy) {
    return new Contender<>(name, true, howItActs(policy), policy.policies(layoutOf(name, policy)));
  }

  default String howItActs(SavedPolicy policy) {
    return policy.selection() == Selection.SAMPLE
        ? "samples its actions"
        : "takes its likeliest action";
  }

  /** Runs the contenders on the workloads, and writes what each did to the file, if any. */
  Findings compare(
      List<Contender<S>> contenders, List<W> workloads, Optional<Path> schedule, Workers workers);

  /** The same experiment, whose comparison on these workloads also finds their optimum. */
  default Experiment<S, W> withOptimum(OptimumSearch search, List<W> workloads) {
    throw new InputException(
        "--optimum is for small jobsets, as in the deeprm and machines configs. Leave it out here.");
  }

  /** As {@link #compare}, but it keeps what each contender did, to draw it. */
  Report report(
      List<Contender<S>> contenders, List<W> workloads, Optional<Path> schedule, Workers workers);

  static InputException unsuited(String name, String reason) {
    return new InputException(
        "%s does not suit this config: %s. Use a config that matches, or train a new policy."
            .formatted(name, reason));
  }
}
