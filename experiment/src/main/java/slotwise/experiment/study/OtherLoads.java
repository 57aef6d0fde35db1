package slotwise.experiment.study;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.SavedPolicy;
import slotwise.eval.Evaluator;
import slotwise.eval.Workers;
import slotwise.eval.jobs.JobMetrics;
import slotwise.experiment.Kinds;
import slotwise.experiment.cluster.ClusterExperiment;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.result.Json;
import slotwise.experiment.sweep.AcrossSeeds;
import slotwise.experiment.sweep.CellResult;
import slotwise.experiment.sweep.RunResult;
import slotwise.train.run.RunFolder;

/**
 * Tests trained policies at every rate, on the jobsets that each rate's own policy was tested on.
 */
final class OtherLoads {
  /** In each run's folder, so that a study goes on from where it stopped. */
  private static final String FILE = "other-loads.json";

  private record Tested(Map<String, Double> meanSlowdownByRate) {}

  private final Map<String, ClusterExperiment> experiments = new LinkedHashMap<>();
  private final Workers workers;

  OtherLoads(StudyPlan plan, String recipe, Workers workers) {
    this.workers = workers;
    for (String rate : plan.rates()) {
      experiments.put(rate, Kinds.CLUSTER.experiment(plan.atRate(recipe, rate).config()));
    }
  }

  /** The mean slowdown at each rate, over the cell's seeds. */
  Function<String, Estimate> of(CellResult cell) throws IOException {
    List<Map<String, Double>> seeds = new ArrayList<>();
    for (Path run : cell.runs().keySet()) {
      Path file = run.resolve(FILE);
      if (!Files.exists(file) || !read(file).keySet().containsAll(experiments.keySet())) {
        Json.write(file, test(PolicyFile.read(run.resolve(RunFolder.BEST_POLICY))));
      }
      seeds.add(read(file));
    }
    return rate -> AcrossSeeds.mean(seeds, byRate -> Objects.requireNonNull(byRate.get(rate)));
  }

  private static Map<String, Double> read(Path file) throws IOException {
    return Json.read(file, Tested.class).meanSlowdownByRate();
  }

  private Tested test(SavedPolicy policy) {
    Map<String, Double> scores = new LinkedHashMap<>();
    experiments.forEach(
        (rate, experiment) -> {
          var evaluator = new Evaluator<>(experiment.testbed(), workers);
          var schedules =
              evaluator.schedule(
                  experiment.learned(RunResult.LEARNED, policy).policies(),
                  experiment.workloads().test());
          scores.put(rate, JobMetrics.of(schedules, experiment.cluster()).meanSlowdown());
        });
    return new Tested(scores);
  }
}
