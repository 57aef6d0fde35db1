package slotwise.experiment;

import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import slotwise.agent.file.Origin;
import slotwise.env.Workloads;
import slotwise.eval.Trait;
import slotwise.experiment.config.Key;
import slotwise.experiment.kind.Experiment;

/** What a policy's file keeps of the work that it was trained on. */
final class TrainedTraits {
  private static final int SAMPLE_JOBS = 20_000;

  private TrainedTraits() {}

  /** The range of each trait in the experiment's training and validation, by the trait's name. */
  static <W> Map<String, Origin.Span> of(Experiment<?, W, ?, ?> experiment) {
    Workloads<W> workloads = experiment.workloads();
    Map<Trait, Double> validated = experiment.testbed().traits(workloads.validation());
    DoubleSummaryStatistics paces = workloads.trainingPaces().summaryStatistics();
    Map<String, Origin.Span> spans = new TreeMap<>();
    experiment
        .testbed()
        .traits(workloads.tuning(SAMPLE_JOBS))
        .forEach(
            (trait, value) -> {
              boolean isPace = trait == Trait.LOAD || trait == Trait.ARRIVAL_RATE;
              double other = validated.getOrDefault(trait, value);
              spans.put(
                  Key.nameOf(trait),
                  new Origin.Span(
                      Math.min(other, isPace ? value * paces.getMin() : value),
                      Math.max(other, isPace ? value * paces.getMax() : value)));
            });
    return spans;
  }
}
