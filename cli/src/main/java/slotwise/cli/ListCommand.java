package slotwise.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import slotwise.experiment.Configs;
import slotwise.experiment.Kinds;
import slotwise.report.Catalog;

@Command(
    name = "list",
    sortOptions = false,
    description = "Show the bundled configs, policies, rules and config keys.")
final class ListCommand implements Runnable {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "TOPIC",
      description = "configs, policies, rules or keys. Default: all of them, in brief.")
  private Catalog.@Nullable Topic topic;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "CONFIG",
      description = "Show only what suits this config, such as hpc-log.")
  private @Nullable String config;

  @Mixin private FormatOption output = new FormatOption();

  @Override
  public void run() {
    output.print(
        Catalog.of(
            topic == null ? List.of(Catalog.Topic.values()) : List.of(topic),
            config == null ? Kinds.ALL : List.of(Kinds.of(Configs.load(config)))));
  }
}
