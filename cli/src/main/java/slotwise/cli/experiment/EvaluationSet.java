package slotwise.cli.experiment;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import slotwise.experiment.config.Config;
import slotwise.experiment.log.LogKeys;
import slotwise.experiment.pipeline.PipelineKeys;

/**
 * The workloads to evaluate on, and the experiment whose training workloads tune the rules.
 *
 * @param wholeFileSha256 gives the digest of the workload file, if all of it is evaluated
 */
public record EvaluationSet<S, W>(
    Experiment<S, W> experiment, List<W> workloads, Optional<Supplier<String>> wholeFileSha256) {
  public static EvaluationSet<?, ?> of(Config settings, Optional<Path> workload) {
    if (settings.schema() == PipelineKeys.SCHEMA) {
      return PipelineExperiment.trial(workload.map(settings::withWorkload).orElse(settings));
    }
    if (settings.schema() == LogKeys.SCHEMA) {
      return LogExperiment.trial(workload.map(settings::withWorkload).orElse(settings));
    }
    return workload.isPresent()
        ? ClusterExperiment.trial(settings, workload.get())
        : onTest(ClusterExperiment.of(settings));
  }

  static <S, W> EvaluationSet<S, W> onTest(Experiment<S, W> experiment) {
    return new EvaluationSet<>(experiment, experiment.workloads().test(), Optional.empty());
  }
}
