package slotwise.cli.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import slotwise.env.workload.JobFile;
import slotwise.env.workload.Jobset;

/**
 * The jobs to evaluate on, and the experiment whose training workloads tune the rules.
 *
 * @param wholeFileSha256 gives the digest of the job file, if all of it is evaluated
 */
public record Trial(
    Experiment experiment, List<Jobset> jobsets, Optional<Supplier<String>> wholeFileSha256) {
  public static Trial of(Settings settings) {
    Experiment experiment = Experiment.of(settings);
    if (settings.replaysLog() && LogConfig.isWhole(settings)) {
      Jobset all = experiment.replay().orElseThrow().jobs();
      return new Trial(
          experiment,
          List.of(all.slice(0, all.size())),
          Optional.of(experiment.workloads()::fingerprint));
    }
    return new Trial(experiment, experiment.workloads().test(), Optional.empty());
  }

  /** A file of jobsets is evaluated whole, so rules are tuned on other jobs: the config's. */
  public static Trial of(Settings settings, Path workload) {
    if (settings.replaysLog()) {
      return of(settings.withWorkload(workload));
    }
    JobFile file = JobFile.read(workload, ClusterConfig.cluster(settings));
    if (file.hasJobsets()) {
      return new Trial(
          Experiment.of(
              settings.workloadFile().isPresent() ? settings : Lookalike.of(file, settings)),
          file.jobsets(),
          Optional.of(file::sha256));
    }
    Experiment experiment = Experiment.of(settings, Optional.of(file));
    return new Trial(experiment, experiment.workloads().test(), Optional.empty());
  }
}
