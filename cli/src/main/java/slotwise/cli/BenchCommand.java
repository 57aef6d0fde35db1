package slotwise.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.experiment.bench.Benchmark;
import slotwise.train.DeviceChoice;
import slotwise.train.DeviceChoice.Request;

@Command(
    name = "bench",
    sortOptions = false,
    description = "Measure training speed: the CPU beside dense DL4J, or a GPU beside the CPU.")
final class BenchCommand implements Callable<Integer> {

  @Parameters(
      arity = "0..1",
      paramLabel = "CONFIG",
      description = "Default: deeprm-paper, or deeprm-wide with --device cuda.")
  private @Nullable String config;

  @Option(
      names = "--device",
      paramLabel = "DEVICE",
      description =
          "cpu (the default), cuda or auto. A GPU's results are checked against the CPU's.")
  private Request device = Request.CPU;

  @Option(
      names = "--policy",
      paramLabel = "POLICY",
      description = "Time this policy's decisions through the embedding API, and not training.")
  private @Nullable String policy;

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long each measurement runs. Default: 5.")
  private double seconds = 5;

  @Mixin private CommonOptions options = new CommonOptions();

  @Override
  public Integer call() throws IOException, InterruptedException {
    String name = config != null ? config : device == Request.CUDA ? "deeprm-wide" : "deeprm-paper";
    var benchmark = new Benchmark(options.config(name), options.threads(), seconds);
    Consumer<DeviceChoice> announce =
        choice ->
            options
                .err()
                .println(
                    "Timing " + name + " on " + choice.description() + " Leave the machine idle.");
    options.print(
        policy == null ? benchmark.training(device, announce) : benchmark.decisions(policy));
    return 0;
  }
}
