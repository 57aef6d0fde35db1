package slotwise.agent.api;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import slotwise.env.InputException;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.Stage;

/** Checks pipelines that were built in code, and so have passed none of a config's checks. */
final class PipelineCheck {
  private PipelineCheck() {}

  static void requireSound(PipelineSpec spec) {
    List<Stage> stages = spec.stages();
    List<Application> applications = spec.applications();
    require(
        !applications.isEmpty() && applications.size() <= Long.SIZE,
        "There must be from 1 to 64 applications.");
    require(
        areDistinct(stages, Stage::name) && areDistinct(applications, Application::name),
        "No two stages, and no two applications, may have one name.");
    require(spec.referenceBatch() > 0, "The reference batch must be at least 1.");
    Set<Integer> used = new HashSet<>();
    for (Application application : applications) {
      check(application, stages.size());
      application.steps().forEach(step -> used.add(step.stage()));
    }
    for (int index = 0; index < stages.size(); index++) {
      Stage stage = stages.get(index);
      require(
          stage.instances() > 0 && stage.maxBatch() > 0 && stage.maxBatch() <= Stage.MAX_BATCH,
          "Stage %s needs an instance, and a largest batch from 1 to %d."
              .formatted(stage.name(), Stage.MAX_BATCH));
      require(used.contains(index), "No application uses the stage " + stage.name() + ".");
    }
  }

  private static void check(Application application, int stages) {
    String name = "Application " + application.name();
    List<Application.Step> steps = application.steps();
    require(
        application.slaMicros() > 0 && application.share() > 0,
        name + " needs a positive SLA and a positive share.");
    require(
        !steps.isEmpty()
            && steps.size() <= Application.MAX_STEPS
            && areDistinct(steps, Application.Step::stage),
        name + " needs from 1 to " + Application.MAX_STEPS + " steps, each at another stage.");
    for (int index = 0; index < steps.size(); index++) {
      Application.Step step = steps.get(index);
      String its = name + "'s step " + index;
      require(step.stage() >= 0 && step.stage() < stages, its + " is at no known stage.");
      require((step.after() | step.unless()) >>> index == 0, its + " may name only earlier steps.");
      require(
          step.chance() == 1 || (step.after() != 0 && step.chance() >= 0 && step.chance() < 1),
          its + " needs a chance from 0 to 1, and 1 if it follows no step.");
    }
  }

  private static <T> boolean areDistinct(List<T> all, Function<T, ?> key) {
    return all.stream().map(key).distinct().count() == all.size();
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new InputException(problem);
    }
  }
}
