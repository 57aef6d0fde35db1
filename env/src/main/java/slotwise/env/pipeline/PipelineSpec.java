package slotwise.env.pipeline;

import java.util.ArrayList;
import java.util.List;

/**
 * Applications and the stages that they share. Times are in microseconds.
 *
 * @param dropping whether policies may drop requests
 * @param trueTimeFactor a batch's mean simulated time as a multiple of its estimate
 * @param noise the coefficient of variation of that time, which is lognormal
 * @param referenceBatch the batch size at which proportional budgets weigh the stages
 */
public record PipelineSpec(
    List<Stage> stages,
    List<Application> applications,
    boolean dropping,
    double trueTimeFactor,
    double noise,
    int referenceBatch) {
  /** An episode must last this many SLAs, or it shows a burst into empty queues and not a load. */
  public static final int STEADY_SLAS = 24;

  public PipelineSpec {
    stages = List.copyOf(stages);
    applications = List.copyOf(applications);
  }

  public long longestSla() {
    return applications.stream().mapToLong(Application::slaMicros).max().orElseThrow();
  }

  /** How many requests arrive, at this rate a second, in so many of the longest SLA. */
  public int requestsIn(int slas, double rate) {
    return (int) Math.min(Requests.MAX, Math.round(rate * slas * (double) longestSla() / 1e6));
  }

  public int instances() {
    return stages.stream().mapToInt(Stage::instances).sum();
  }

  /** The same with this many times the instances at every stage. */
  public PipelineSpec withInstancesTimes(int factor) {
    List<Stage> larger =
        stages.stream()
            .map(stage -> new Stage(stage.name(), stage.instances() * factor, stage.maxBatch()))
            .toList();
    return new PipelineSpec(larger, applications, dropping, trueTimeFactor, noise, referenceBatch);
  }

  /** The same with a private copy of each stage for each application that uses it. */
  public PipelineSpec unshared() {
    List<Stage> copies = new ArrayList<>();
    List<Application> owners = new ArrayList<>();
    for (Application application : applications) {
      List<Application.Step> steps = new ArrayList<>();
      for (Application.Step step : application.steps()) {
        Stage stage = stages.get(step.stage());
        steps.add(
            new Application.Step(
                copies.size(), step.latency(), step.after(), step.chance(), step.unless()));
        copies.add(
            new Stage(
                application.name() + "/" + stage.name(), stage.instances(), stage.maxBatch()));
      }
      owners.add(
          new Application(application.name(), application.slaMicros(), application.share(), steps));
    }
    return new PipelineSpec(copies, owners, dropping, trueTimeFactor, noise, referenceBatch);
  }
}
