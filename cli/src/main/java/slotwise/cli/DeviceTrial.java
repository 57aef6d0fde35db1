package slotwise.cli;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import slotwise.agent.file.DataFormat;
import slotwise.cli.experiment.Experiment;
import slotwise.eval.Workers;
import slotwise.experiment.Configs;
import slotwise.experiment.config.Config;
import slotwise.train.bench.DeviceOutputs;
import slotwise.train.bench.TrainingSpeed;
import slotwise.train.engine.CpuDevice;
import slotwise.train.engine.Device;

/** One device's results and speed for a config, as {@code bench --device cuda} compares them. */
record DeviceTrial(DeviceOutputs probe, TrainingSpeed speed) {
  private static final DataFormat HANDOVER = new DataFormat("benchmark result", "SLOTWBEN", 1);

  static DeviceTrial run(Config settings, Device.Factory devices, int threads, double seconds) {
    try (var workers = new Workers(threads)) {
      Experiment<?, ?> imitating =
          Experiment.of(settings.with(List.of("train.imitationIterations=1")));
      DeviceOutputs probe =
          DeviceOutputs.of(imitating.problem(workers), imitating.recipe(), devices, workers);
      Experiment<?, ?> experiment = Experiment.of(settings);
      return new DeviceTrial(
          probe,
          TrainingSpeed.measure(
              experiment.problem(workers), experiment.recipe(), devices, threads, seconds));
    }
  }

  /** Runs in a JVM of its own, because ND4J has one backend in a process and this may be CUDA. */
  static DeviceTrial runOnCpu(Config settings, int threads, double seconds)
      throws IOException, InterruptedException {
    Path file = Files.createTempFile("slotwise-bench", "");
    try {
      Files.writeString(file, settings.toYaml());
      List<String> command =
          new ArrayList<>(
              List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
      command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
      command.addAll(
          List.of(
              "-cp",
              System.getProperty("java.class.path"),
              DeviceTrial.class.getName(),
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
              new DeviceTrial(new DeviceOutputs(arrays.get(0), arrays.get(1)), speed));
    } finally {
      Files.delete(file);
    }
  }

  /** The other end of {@link #runOnCpu}: replaces a config file by its results. */
  public static void main(String[] args) {
    Path file = Path.of(args[0]);
    DeviceTrial trial =
        run(
            Configs.load(file),
            CpuDevice::new,
            Integer.parseInt(args[1]),
            Double.parseDouble(args[2]));
    HANDOVER.write(file, trial.speed(), List.of(trial.probe().scores(), trial.probe().gradient()));
  }
}
