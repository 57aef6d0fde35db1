package slotwise.env.pipeline;

import java.util.List;

/** Spells out a pipeline. Run folders hold a digest of the text, so it must never change. */
final class FingerprintText {
  private FingerprintText() {}

  static String of(PipelineSpec spec) {
    List<String> stages = spec.stages().stream().map(FingerprintText::of).toList();
    List<String> applications = spec.applications().stream().map(FingerprintText::of).toList();
    return "PipelineSpec[stages=%s, applications=%s,".formatted(stages, applications)
        + " dropping=%s, trueTimeFactor=%s, noise=%s, referenceBatch=%s]"
            .formatted(spec.dropping(), spec.trueTimeFactor(), spec.noise(), spec.referenceBatch());
  }

  private static String of(Stage stage) {
    return "Stage[name=%s, instances=%s, maxBatch=%s]"
        .formatted(stage.name(), stage.instances(), stage.maxBatch());
  }

  private static String of(Application application) {
    List<String> steps = application.steps().stream().map(FingerprintText::of).toList();
    return "Application[name=%s, slaMicros=%s, share=%s, steps=%s]"
        .formatted(application.name(), application.slaMicros(), application.share(), steps);
  }

  private static String of(Application.Step step) {
    return "Step[stage=%s, latency=%s, after=%s, chance=%s, unless=%s]"
        .formatted(step.stage(), of(step.latency()), step.after(), step.chance(), step.unless());
  }

  private static String of(Latency latency) {
    List<String> points =
        latency.points().stream()
            .map(point -> "Point[batch=%s, ms=%s]".formatted(point.batch(), point.ms()))
            .toList();
    return "Latency[points=%s, msPerRequest=%s]".formatted(points, latency.msPerRequest());
  }
}
