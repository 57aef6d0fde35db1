package slotwise.experiment.config;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.pipeline.Latency;
import slotwise.env.pipeline.LatencyFit;
import slotwise.env.pipeline.Measurements;
import slotwise.env.pipeline.Stage;

/** Reads the stages section, and finds each stage's latency there or in the measurements. */
final class StageConfig {
  static final String SECTION = "stages.";
  static final List<String> FIELDS = List.of("latency", "maxBatch", "instances", "fit");
  static final String MEASUREMENTS = "pipeline.measurements";
  private static final int DEFAULT_MAX_BATCH = 64;
  private static final int MAX_INSTANCES = 1_000;

  private final Config settings;
  private final Optional<Measurements> measurements;

  /** The stages that have a latency. One in the config is spelled as it is there. */
  private final List<String> known;

  StageConfig(Config settings) {
    this.settings = settings;
    measurements = settings.file(MEASUREMENTS).map(Measurements::read);
    List<String> listed = NamedKeys.names(settings, SECTION);
    List<String> measured = measurements.map(Measurements::stages).orElse(List.of());
    known =
        Stream.concat(
                listed.stream().filter(name -> find(name, "latency").isPresent()),
                measured.stream().map(name -> spelledAsIn(listed, name).orElse(name)))
            .distinct()
            .toList();
    for (String name : listed) {
      if (!known.contains(name) && !isBundled(name)) {
        throw unknown(settings.under(SECTION + name + ".").get(0), name);
      }
    }
  }

  /** Every config inherits the bundled stages' keys, whether or not it has their measurements. */
  private static boolean isBundled(String stage) {
    return NamedKeys.names(Config.load(Config.PIPELINES), SECTION).contains(stage);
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
        find(name, "instances").map(count -> count.whole(1, MAX_INSTANCES)).orElse(1),
        find(name, "maxBatch")
            .map(size -> size.whole(1, Stage.MAX_BATCH))
            .orElse(DEFAULT_MAX_BATCH));
  }

  /** The stage's latency for an application, whose input size picks among the measurements. */
  Latency latency(String name, String application, Optional<Setting> inputSize) {
    Optional<Setting> given = find(name, "latency");
    if (given.isPresent()) {
      if (measurements.filter(measured -> !measured.inputSizes(name).isEmpty()).isPresent()) {
        throw given
            .get()
            .error(
                "the measurements have "
                    + name
                    + " too. Set this key to none, or take those rows out.");
      }
      List<Double> line = given.get().numbers(0, Measurements.MAX_MS, 2);
      if (line.size() != 2 || line.get(0) + line.get(1) == 0) {
        throw given.get().error("must be [ms for a batch, ms for each request in it], not both 0.");
      }
      return Latency.line(line.get(0), line.get(1));
    }
    LatencyFit fit = measurements.orElseThrow().fit(name, size(name, application, inputSize));
    boolean interpolates =
        find(name, "fit")
            .map(how -> how.oneOf(List.of("linear", "interpolate")).equals("interpolate"))
            .orElse(false);
    Latency latency = interpolates ? fit.interpolated() : fit.line();
    if (latency.ms(1) <= 0 || latency.ms(stage(name).maxBatch()) <= 0) {
      throw new InputException(
          "The line fitted to stage %s, %s + %s ms a request, gives some batch no time. Set stages.%s.fit=interpolate."
              .formatted(name, (float) fit.alphaMs(), (float) fit.betaMs(), name));
    }
    return latency;
  }

  private String size(String stage, String application, Optional<Setting> inputSize) {
    List<String> sizes = measurements.orElseThrow().inputSizes(stage);
    if (sizes.equals(List.of("")) || (sizes.size() == 1 && inputSize.isEmpty())) {
      return sizes.get(0);
    }
    String wanted = inputSize.map(Setting::text).orElse("");
    return spelledAsIn(sizes, wanted)
        .orElseThrow(
            () ->
                new InputException(
                    "Stage %s was measured at the input sizes %s. Set applications.%s.inputSize to one of them."
                        .formatted(stage, String.join(", ", sizes), application)));
  }

  private Optional<Setting> find(String stage, String field) {
    return settings.find(SECTION + stage + "." + field).filter(setting -> !setting.is("none"));
  }
}
