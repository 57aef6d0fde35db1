package slotwise.experiment;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import slotwise.agent.file.Origin;
import slotwise.env.Workloads;
import slotwise.eval.Trait;
import slotwise.experiment.config.Key;
import slotwise.experiment.kind.Experiment;

/** What a policy's file keeps of the work that it was trained on. */
final class TrainedTraits {
  private static final int SAMPLE_JOBS = 20_000;
  private static final int SAMPLE_EPISODES = 16;

  /** An episode of fewer jobs differs from the others by chance alone. */
  private static final int TELLING_JOBS = 1_000;

  private TrainedTraits() {}

  /** The range of each trait in the experiment's training and validation, by the trait's name. */
  static <W> Map<String, Origin.Span> of(Experiment<?, W, ?, ?> experiment) {
    Workloads<W> workloads = experiment.workloads();

    Map<String, Origin.Span> spans = new TreeMap<>();
    BiConsumer<Trait, Double> include =
        (trait, value) ->
            spans.merge(Key.nameOf(trait), new Origin.Span(value, value), Origin.Span::with);
    Map<Trait, Double> tuned = experiment.traitsOf(workloads.tuning(SAMPLE_JOBS));
    for (double pace : workloads.trainingPaces().toArray()) {
      tuned.forEach(
          (trait, value) -> include.accept(trait, trait.followsPace() ? pace * value : value));
    }
    experiment.traitsOf(workloads.validation()).forEach(include);
    IntStream.range(0, SAMPLE_EPISODES)
        .mapToObj(index -> workloads.training(0, 0, index))
        .takeWhile(episode -> workloads.jobsIn(episode) >= TELLING_JOBS)
        .forEach(episode -> experiment.traitsOf(List.of(episode)).forEach(include));
    return spans;
  }
}
