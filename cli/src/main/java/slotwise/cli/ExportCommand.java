package slotwise.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.onnx.OnnxExport;
import slotwise.agent.slurm.LuaRule;
import slotwise.env.InputException;
import slotwise.env.io.WholeFile;
import slotwise.experiment.Kinds;
import slotwise.experiment.Policies;

@Command(
    name = "export",
    description = "Write a policy as an ONNX model, or a rule as Slurm's job_submit.lua.")
final class ExportCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "POLICY",
      description =
          "A policy file, a pretrained policy such as deeprm, or a rule such as saf-guard-24h.")
  private String policy = "";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "Where to write it: FILE.onnx for a policy, or job_submit.lua for a rule.")
  private Path out = Path.of("");

  @SuppressWarnings("NullAway.Init") // Picocli fills it in.
  @Spec
  private CommandSpec spec;

  @Override
  public Integer call() throws IOException {
    if (out.toString().endsWith(".lua")
        || (Kinds.LOG.isRule(policy) && !Files.exists(Path.of(policy)))) {
      exportRule(LuaRule.named(policy));
      return 0;
    }
    SavedPolicy saved = Policies.read(policy);
    OutputFile.MODEL.check(out, List.of());
    OnnxExport.write(saved, out);
    return 0;
  }

  private void exportRule(LuaRule rule) throws IOException {
    OutputFile.SCRIPT.check(out, List.of());
    if (Files.exists(out)
        && Files.size(out) > 0
        && !LuaRule.isUnedited(Files.readString(out, StandardCharsets.ISO_8859_1))) {
      throw new InputException(
          "--out "
              + out
              + " would overwrite a script that has been edited. Name another .lua file.");
    }
    WholeFile.writeString(out, rule.script());
    PrintWriter text = spec.commandLine().getOut();
    text.println(
        "Copy "
            + out
            + " to the folder of slurm.conf, set these lines there, and restart slurmctld:");
    rule.settings().forEach(line -> text.println("  " + line));
    text.println(
        "If you have JobSubmitPlugins or SchedulerParameters already, add to your own lists.");
  }
}
