package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import slotwise.experiment.Configs;
import slotwise.experiment.Gym;
import slotwise.experiment.gym.Decisions;
import slotwise.experiment.gym.VectorEnv;
import slotwise.experiment.result.Json;

/** Installs the archive's Python package, and runs its tests against episodes that Java played. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "Sets variables with env")
class PythonIT {
  private record Step(long observationCrc, List<Integer> allowed, int action, double reward) {}

  private record Episode(
      String config, Map<String, String> settings, long seed, List<Step> steps) {}

  @TempDir Path folder;

  @Test
  void thePackageInstallsAndPassesItsTests() throws Exception {
    String python =
        Installation.requirePython(
            "flit_core", "gymnasium", "jpype", "pytest", "stable_baselines3");
    String source = Installation.HOME.resolve("python").toString();
    succeed(
        python,
        "-m",
        "pip",
        "install",
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        "--target=site",
        source);
    assertThat(folder.resolve("site/slotwise/py.typed")).exists();

    List<Episode> episodes =
        List.of(
            play("deeprm", Map.of()),
            play("deeprm", Map.of("network.type", "image")),
            play("machines", Map.of("train.window", "50")),
            play("hpc-log", Map.of("train.window", "400")),
            play("pipelines", Map.of()));
    Files.writeString(folder.resolve("episodes.json"), Json.line(episodes));
    String tests = Path.of("../python/tests").toAbsolutePath().toString();
    assertThat(
            succeed(
                "env",
                "-u",
                "SLOTWISE_HOME",
                "PYTHONPATH=" + folder.resolve("site"),
                python,
                "-m",
                "pytest",
                "-p",
                "no:cacheprovider",
                "--java-episodes=episodes.json",
                tests))
        .contains(" passed")
        .doesNotContain("skipped");
  }

  private String succeed(String... command) throws IOException, InterruptedException {
    Cli done = Installation.start(folder, List.of(command)).finish();
    assertThat(done.exit()).as("%s%n%s", done.out(), done.err()).isZero();
    return done.out();
  }

  private static Episode play(String name, Map<String, String> settings) {
    long seed = 12_345_678_901L;
    List<String> assignments = settings.entrySet().stream().map(Object::toString).toList();
    VectorEnv<?, ?> envs = Gym.make(Configs.load(name).with(assignments), 1);
    envs.reset(seed);
    Decisions decision = envs.decisions();
    var random = new SplittableRandom(1);
    List<Step> steps = new ArrayList<>();
    while (envs.terminated().get(0) == 0) {
      long crc = crcOf(decision);
      List<Integer> allowed =
          IntStream.range(0, decision.actions())
              .filter(action -> decision.masks().get(action) == 1)
              .boxed()
              .toList();
      int action = allowed.get(random.nextInt(allowed.size()));
      envs.actions().put(0, action);
      envs.step();
      steps.add(new Step(crc, allowed, action, envs.rewards().get(0)));
    }
    return new Episode(name, settings, seed, steps);
  }

  private static long crcOf(Decisions decision) {
    var bytes = ByteBuffer.allocate(Float.BYTES * decision.observations().capacity());
    bytes.order(ByteOrder.nativeOrder()).asFloatBuffer().put(decision.observations().duplicate());
    var crc = new CRC32();
    crc.update(bytes);
    return crc.getValue();
  }
}
