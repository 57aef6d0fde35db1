package slotwise.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import slotwise.cli.output.PolicyOutput;

@Command(name = "inspect", description = "Show what a policy is and how it was made.")
final class InspectCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "POLICY",
      description = "A policy file, or a pretrained policy such as deeprm.")
  private String policy = "";

  @Mixin private FormatOption output = new FormatOption();

  @Override
  public Integer call() throws IOException {
    PolicyOutput.print(Policies.read(policy), output.format, output.out());
    return 0;
  }
}
