package slotwise.experiment.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import slotwise.agent.file.DataFormat;
import slotwise.eval.Workers;
import slotwise.experiment.Configs;
import slotwise.experiment.Kinds;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.kind.EnvironmentKind;
import slotwise.train.bench.DeviceOutputs;
import slotwise.train.bench.TrainingSpeed;
import slotwise.train.engine.CpuDevice;
import slotwise.train.engine.Device;

/** One device's results and speed for a config, as {@code bench --device cuda} compares them. */
record DeviceBenchmark(DeviceOutputs outputs, TrainingSpeed speed) {
  private static final DataFormat HANDOVER = new DataFormat("benchmark result", "SLOTWBEN", 1);

  static DeviceBenchmark run(Config config, Device.Factory devices, int threads, double seconds) {
    try (var workers = new Workers(threads)) {
      EnvironmentKind<?, ?, ?> kind = Kinds.of(config);
      var imitating = kind.experiment(config.with(TrainingKeys.IMITATION_ITERATIONS, 1));
      var outputs =
          DeviceOutputs.of(imitating.task(workers), imitating.training(), devices, workers);
      var experiment = kind.experiment(config);
      return new DeviceBenchmark(
          outputs,
          TrainingSpeed.measure(
              experiment.task(workers), experiment.training(), devices, threads, seconds));
    }
  }

  /** Runs in a JVM of its own, because ND4J has one backend in a process and this may be CUDA. */
  static DeviceBenchmark runOnCpu(Config config, int threads, double seconds)
      throws IOException, InterruptedException {
    Path file = Files.createTempFile("slotwise-bench", "");
    try {
      Files.writeString(file, config.toYaml());
      List<String> command =
          new ArrayList<>(
              List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
      command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
      command.addAll(
          List.of(
              "-cp",
              System.getProperty("java.class.path"),
              DeviceBenchmark.class.getName(),
              file.toString(),
              "" + threads,
              "" + seconds));
      Process child = new ProcessBuilder(command).redirectErrorStream(true).start();
      String output = new String(child.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      if (child.waitFor() != 0) {
        throw new IOException("The CPU's half of the benchmark failed:\n" + output);
      }
      return HANDOVER.read(
          file,
          TrainingSpeed.class,
          (speed, arrays) ->
              new DeviceBenchmark(new DeviceOutputs(arrays.get(0), arrays.get(1)), speed));
    } finally {
      Files.delete(file);
    }
  }

  /** The other end of {@link #runOnCpu}: replaces a config file by its results. */
  public static void main(String[] args) {
    Path file = Path.of(args[0]);
    DeviceBenchmark result =
        run(
            Configs.load(file),
            CpuDevice::new,
            Integer.parseInt(args[1]),
            Double.parseDouble(args[2]));
    HANDOVER.write(
        file, result.speed(), List.of(result.outputs().scores(), result.outputs().gradient()));
  }
}
