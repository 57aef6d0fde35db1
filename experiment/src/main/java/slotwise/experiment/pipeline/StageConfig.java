package slotwise.experiment.pipeline;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.pipeline.Latency;
import slotwise.env.pipeline.LatencyFit;
import slotwise.env.pipeline.Measurements;
import slotwise.env.pipeline.Stage;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.ConfigLoader;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.Setting;

/** Reads the stages section, and finds each stage's latency there or in the measurements. */
final class StageConfig {
  private static final String SECTION = "stages";

  private final Config config;
  private final Optional<Measurements> measurements;

  /** The stages that have a latency. One in the config is spelled as it is there. */
  private final List<String> known;

  StageConfig(Config config) {
    this.config = config;
    measurements = config.get(PipelineKeys.MEASUREMENTS).map(Measurements::read);
    List<String> listed = config.namesIn(SECTION);
    List<String> measured = measurements.map(Measurements::stages).orElse(List.of());
    known =
        Stream.concat(
                listed.stream()
                    .filter(name -> config.get(PipelineKeys.STAGE_LATENCY.named(name)).isPresent()),
                measured.stream().map(name -> spelledAsIn(listed, name).orElse(name)))
            .distinct()
            .toList();
    for (String name : listed) {
      if (!known.contains(name) && !isBundled(name)) {
        throw unknown(config.under(SECTION + "." + name + ".").get(0), name);
      }
    }
  }

  /** Every config inherits the bundled stages' keys, whether or not it has their measurements. */
  private static boolean isBundled(String stage) {
    var loader = new ConfigLoader(List.of(PipelineKeys.SCHEMA));
    return loader.load(PipelineKeys.SCHEMA.root().name()).namesIn(SECTION).contains(stage);
  }

  private static Optional<String> spelledAsIn(List<String> names, String name) {
    return names.contains(name)
        ? Optional.of(name)
        : names.stream().filter(name::equalsIgnoreCase).findFirst();
  }

  /** The stage that a setting names, in any letter case. */
  String resolve(String name, Setting where) {
    return spelledAsIn(known, name).orElseThrow(() -> unknown(where, name));
  }

  private InputException unknown(Setting where, String name) {
    return where.error(
        "the stage \"%s\" is unknown. Give it a latency under stages, or measurements. Those known are %s."
            .formatted(name, String.join(", ", known)));
  }

  Stage stage(String name) {
    return new Stage(
        name,
        valueOf(PipelineKeys.STAGE_INSTANCES, name),
        valueOf(PipelineKeys.STAGE_MAX_BATCH, name));
  }

  /** The stage's latency for an application, whose input size picks among the measurements. */
  Latency latency(String name, String application, Optional<String> inputSize) {
    Key<Optional<List<Double>>> key = PipelineKeys.STAGE_LATENCY.named(name);
    Optional<List<Double>> given = config.get(key);
    if (given.isPresent()) {
      if (measurements.filter(measured -> !measured.inputSizes(name).isEmpty()).isPresent()) {
        throw config.error(
            key,
            "the measurements have "
                + name
                + " too. Set this key to none, or take those rows out.");
      }
      return Latency.line(given.get().get(0), given.get().get(1));
    }
    LatencyFit fit = measurements.orElseThrow().fit(name, size(name, application, inputSize));
    boolean interpolates = valueOf(PipelineKeys.STAGE_FIT, name).equals("interpolate");
    Latency latency = interpolates ? fit.interpolated() : fit.line();
    if (latency.ms(1) <= 0 || latency.ms(stage(name).maxBatch()) <= 0) {
      throw new InputException(
          "The line fitted to stage %s, %s + %s ms a request, gives some batch no time. Set stages.%s.fit=interpolate."
              .formatted(name, (float) fit.alphaMs(), (float) fit.betaMs(), name));
    }
    return latency;
  }

  private String size(String stage, String application, Optional<String> inputSize) {
    List<String> sizes = measurements.orElseThrow().inputSizes(stage);
    if (sizes.equals(List.of("")) || (sizes.size() == 1 && inputSize.isEmpty())) {
      return sizes.get(0);
    }
    String wanted = inputSize.orElse("");
    return spelledAsIn(sizes, wanted)
        .orElseThrow(
            () ->
                new InputException(
                    "Stage %s was measured at the input sizes %s. Set applications.%s.inputSize to one of them."
                        .formatted(stage, String.join(", ", sizes), application)));
  }

  /** A stage's key that is none has its default. */
  private <T> T valueOf(Key<Optional<T>> key, String stage) {

    return config.get(key.named(stage)).or(key::defaultValue).orElseThrow();
  }
}
