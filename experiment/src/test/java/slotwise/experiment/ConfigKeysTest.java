package slotwise.experiment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import slotwise.env.InputException;
import slotwise.experiment.cluster.ClusterKeys;
import slotwise.experiment.config.BundledConfig;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.ConfigSchema;
import slotwise.experiment.config.Key;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.log.LogKeys;
import slotwise.experiment.pipeline.PipelineKeys;

/** What must hold for every declared key, of every kind. */
class ConfigKeysTest {
  /** Any word is a name, so these refuse only what is not a list of words. */
  private static final Set<String> FREE_LISTS =
      Set.of(
          "machines.GROUP.zones",
          "machines.GROUP.requiredTags",
          "machines.GROUP.optionalTags",
          "machines.GROUP.provides",
          "log.header",
          "applications.NAME.paths",
          "applications.NAME.oneOf");

  @TempDir Path folder;

  static Stream<ConfigSchema> schemas() {
    return Configs.bundledNames().stream().map(name -> Configs.load(name).schema()).distinct();
  }

  static Stream<Arguments> keys() {
    return schemas()
        .flatMap(schema -> schema.keys().stream().map(key -> arguments(schema.root().name(), key)));
  }

  static Stream<Arguments> keysWithDefaults() {
    return keys().filter(pair -> !((Key<?>) pair.get()[1]).defaultText().equals(Key.NO_DEFAULT));
  }

  @ParameterizedTest
  @MethodSource("keysWithDefaults")
  <T> void defaultIsAcceptedAsTextAndAsATypedValue(String root, Key<T> declared) {
    Key<T> key = declared.named("mine", "mine");
    Config config = Configs.load(root);
    T usual = declared.defaultValue();

    assertThat(config.get(key)).isEqualTo(usual);
    assertThat(config.with(key.name() + "=" + key.defaultText()).get(key)).isEqualTo(usual);
    assertThat(config.with(key, usual).get(key)).isEqualTo(usual);
  }

  @ParameterizedTest
  @MethodSource("keys")
  void badValueIsRefusedOnLoadingWithItsKeyAndPlace(String root, Key<?> declared)
      throws IOException {
    String name = declared.named("mine", "mine").name();
    // What a log's amounts may be depends on its resources, which LogConfig knows.
    boolean takesAnyWord =
        FREE_LISTS.contains(declared.name()) || declared.equals(LogKeys.CAPACITY);
    String bad = takesAnyWord ? "[[x]]" : "[x, x]";
    Path file =
        Files.writeString(folder.resolve("my.yaml"), "base: " + root + "\n" + name + ": " + bad);

    assertThatThrownBy(() -> Configs.load(file))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(file + ", line 2: ")
        .hasMessageContaining(name);
  }

  @ParameterizedTest
  @MethodSource("schemas")
  void savedConfigLoadsAsTheSameKindWithTheSameValues(ConfigSchema schema) throws IOException {
    for (BundledConfig bundled : schema.bundled()) {
      Config config = Configs.load(bundled.name());
      Config saved = Configs.load(Files.writeString(folder.resolve("saved.yaml"), config.toYaml()));

      assertThat(saved.schema()).isSameAs(schema);
      assertThat(saved.firstDifferenceIn(config)).isEmpty();
      assertThat(config.firstDifferenceIn(saved)).isEmpty();
    }
  }

  @Test
  void typedValueIsCheckedAgainstItsLimit() {
    assertThatThrownBy(() -> Configs.load("deeprm").with(TrainingKeys.ROLLOUTS, 1))
        .hasMessageEndingWith("train.rollouts is 1, but needs a whole number from 2 to 1000.");
    assertThatThrownBy(() -> Configs.load("deeprm").with(TrainingKeys.DISCOUNT, Double.NaN))
        .hasMessageEndingWith("train.discount is NaN, but needs a number from 0 to 1.");
  }

  @Test
  void typedRateUnsetsTheLoadInTheCopyOnly() {
    Config machines = Configs.load("machines");
    Config changed = machines.with(ClusterKeys.ARRIVAL_RATE, Optional.of(2.0));

    assertThat(changed.toYaml()).contains("  arrivalRate: 2\n  load: none\n");
    assertThat(machines.get(ClusterKeys.LOAD)).contains(0.9);
  }

  @Test
  void keyOfAnotherKindIsRefusedWithTheBaseThatHasIt() {
    assertThatThrownBy(() -> Configs.load("deeprm").with(PipelineKeys.NOISE, 0.1))
        .hasMessageContainingAll("unknown key pipeline.noise", "base: pipelines");
    assertThatThrownBy(() -> Configs.load("deeprm").get(PipelineKeys.NOISE))
        .hasMessage("This cluster config has no pipeline.noise.");
  }
}
