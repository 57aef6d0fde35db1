package slotwise.experiment.study;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import slotwise.agent.file.PolicyFile;
import slotwise.env.cluster.ClusterState;
import slotwise.env.workload.Jobset;
import slotwise.eval.Contender;
import slotwise.eval.Evaluator;
import slotwise.eval.Workers;
import slotwise.experiment.Kinds;
import slotwise.experiment.cluster.ClusterExperiment;
import slotwise.experiment.jobs.LengthClasses;
import slotwise.experiment.result.Estimate;
import slotwise.experiment.sweep.AcrossSeeds;
import slotwise.experiment.sweep.SweepResults;
import slotwise.train.run.RunFolder;

/** What each policy does to short jobs and to long ones, at the study's focus rate. */
public record ByLength(Matrix slowdown, Matrix heldBack, Matrix holding) {
  /** A figure of one class of job lengths, over a policy's seeds. */
  @FunctionalInterface
  private interface Figure {
    Estimate of(List<LengthProfile> seeds, int length);
  }

  static ByLength of(StudyPlan plan, SweepResults results, List<String> rules, Workers workers) {
    ClusterExperiment experiment =
        Kinds.CLUSTER.experiment(plan.atRate(StudyPlan.RECIPES.get(0), plan.focus()).config());
    List<Jobset> test = experiment.workloads().test();
    var lengths = new LengthClasses(test, false);
    Function<Contender<ClusterState>, LengthProfile> profile =
        contender ->
            new LengthProfile(
                new Evaluator<>(experiment.testbed(), workers), contender, test, lengths);

    Map<String, List<LengthProfile>> profiles = new LinkedHashMap<>();
    for (String recipe : StudyPlan.RECIPES) {
      profiles.put(
          recipe,
          results.of(plan.atRate(recipe, plan.focus())).runs().keySet().stream()
              .map(run -> PolicyFile.read(run.resolve(RunFolder.BEST_POLICY)))
              .map(policy -> profile.apply(experiment.learned(recipe, policy)))
              .toList());
    }
    for (Contender<ClusterState> rule : experiment.rules(rules, workers)) {
      profiles.put(rule.name(), List.of(profile.apply(rule)));
    }

    String at = " at rate " + plan.focus();
    return new ByLength(
        matrix(
            "slowdownByLength",
            "Mean slowdown by job length" + at,
            lengths,
            profiles,
            (seeds, length) -> AcrossSeeds.mean(seeds, one -> one.meanSlowdown(length))),
        matrix(
            "percentHeldBack",
            "Jobs held back, as a percentage of their length's jobs" + at,
            lengths,
            profiles,
            (seeds, length) -> AcrossSeeds.percentage(seeds, one -> one.percentHeld(length))),
        matrix(
            "percentOfHolding",
            "Each length's percentage of the ticks that jobs were held back" + at,
            lengths,
            profiles,
            (seeds, length) -> AcrossSeeds.percentage(seeds, one -> one.percentOfHolding(length))));
  }

  private static Matrix matrix(
      String key,
      String title,
      LengthClasses lengths,
      Map<String, List<LengthProfile>> profiles,
      Figure figure) {
    List<String> names = lengths.names();
    var matrix = new Matrix(key, title, "job length in ticks", names);
    profiles.forEach(
        (policy, seeds) -> matrix.add(policy, name -> figure.of(seeds, names.indexOf(name))));
    return matrix;
  }
}
