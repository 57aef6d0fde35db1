package slotwise.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "bench",
    sortOptions = false,
    description = "Measure training speed beside dense DL4J, with the time in each phase.")
final class BenchCommand implements Callable<Integer> {
  @Parameters(arity = "0..1", paramLabel = "CONFIG", description = "Default: deeprm-paper.")
  private String config = "deeprm-paper";

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long each measurement runs. Default: 4.")
  private double seconds = 4;

  @Mixin private CommonOptions options = new CommonOptions();

  @Override
  public Integer call() {
    return 0;
  }
}
