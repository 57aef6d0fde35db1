package slotwise.cli;

import java.io.IOException;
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
import slotwise.cli.output.LogSummary;
import slotwise.cli.output.PipelineInputs;
import slotwise.cli.output.PolicyOutput;
import slotwise.env.InputException;
import slotwise.env.log.JobLog;
import slotwise.env.pipeline.Measurements;
import slotwise.experiment.Configs;
import slotwise.experiment.config.Config;
import slotwise.experiment.log.LogConfig;
import slotwise.experiment.log.LogKeys;
import slotwise.experiment.pipeline.PipelineConfig;
import slotwise.experiment.pipeline.PipelineKeys;

@Command(
    name = "inspect",
    sortOptions = false,
    description =
        "Show what a policy is and how it was made, or what a log or a file of measurements holds.")
final class InspectCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "POLICY|WORKLOAD",
      description =
          "A policy file, a pretrained policy such as deeprm, an SWF, sacct or CSV file of jobs, or a CSV of stage latencies.")
  private String name = "";

  @Option(
      names = "--config",
      paramLabel = "CONFIG",
      description =
          "The config that says how to read the jobs. Default: hpc-log. For arrivals of requests, or stage latencies: pipelines.")
  private String config = LogKeys.ROOT;

  @Option(
      names = "--set",
      paramLabel = "KEY=VALUE",
      description = "Override a key of that config. Repeatable.")
  private List<String> assignments = new ArrayList<>();

  @Mixin private FormatOption output = new FormatOption();

  @Override
  public Integer call() throws IOException {
    Path file = Path.of(name);
    if (!Files.isRegularFile(file) || name.endsWith(".policy") || DataFormat.isOurs(file)) {
      PolicyOutput.print(Policies.read(name), output.format, output.out());
      return 0;
    }

    Config settings = Configs.load(config).with(assignments).withWorkload(file);
    if (settings.schema() == PipelineKeys.SCHEMA && Measurements.recognises(file)) {
      PipelineInputs.print(Measurements.read(file).fits(), output.format, output.out());
      return 0;
    }
    if (settings.schema() == PipelineKeys.SCHEMA) {
      PipelineInputs.print(
          PipelineConfig.trace(settings, PipelineConfig.spec(settings)),
          output.format,
          output.out());
      return 0;
    }
    if (settings.schema() != LogKeys.SCHEMA) {
      throw new InputException(
          "--config "
              + config
              + " does not read logs. Leave it out, or name one that says base: "
              + LogKeys.ROOT
              + ".");
    }
    JobLog log = LogConfig.log(settings);
    LogSummary.print(log, LogConfig.capacity(settings, log), output.format, output.out());
    return 0;
  }
}
