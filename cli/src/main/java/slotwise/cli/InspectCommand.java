package slotwise.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.agent.file.DataFormat;
import slotwise.env.InputException;
import slotwise.experiment.Configs;
import slotwise.experiment.Kinds;
import slotwise.experiment.Policies;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.UnusedKeys;
import slotwise.experiment.config.Usage;
import slotwise.experiment.result.Summary;
import slotwise.report.PolicySummary;

@Command(
    name = "inspect",
    sortOptions = false,
    description =
        "Show what a policy is and how it was made, or what a log or a file of measurements holds.")
final class InspectCommand implements Callable<Integer> {
  private static final String LOGS = "hpc-log";

  @Parameters(
      paramLabel = "POLICY|WORKLOAD",
      description =
          "A policy file, a pretrained policy such as deeprm, a job log, a CSV of jobsets, or a CSV of stage latencies.")
  private String name = "";

  @Option(
      names = "--config",
      paramLabel = "CONFIG",
      description =
          "The config that says how to read the jobs. Default: hpc-log. For arrivals of requests, or stage latencies: pipelines.")
  private String configName = LOGS;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Override a key of that config. Repeatable.")
  private List<String> assignments = new ArrayList<>();

  @Mixin private FormatOption output = new FormatOption();

  @Override
  public Integer call() {
    Path file = Path.of(name);
    boolean isPolicy =
        !Files.isRegularFile(file) || name.endsWith(".policy") || DataFormat.isOurs(file);
    if (isPolicy && !(assignments.isEmpty() && configName.equals(LOGS))) {
      throw new InputException(
          "--config and --set say how to read a workload, and " + name + " is none. Remove them.");
    }
    output.print(isPolicy ? PolicySummary.of(Policies.read(name)) : contentsOf(file));
    return 0;
  }

  private Summary contentsOf(Path file) {
    Config config = Configs.load(configName).withOption("--set", assignments).withWorkload(file);
    UnusedKeys.refuse(config, Usage.INSPECTION, Kinds.unusedKeys(config));
    return Kinds.of(config)
        .inspect(config)
        .orElseThrow(
            () ->
                new InputException(
                    "--config %s does not read logs. Leave it out, or name one that says base: %s."
                        .formatted(configName, LOGS)));
  }
}
