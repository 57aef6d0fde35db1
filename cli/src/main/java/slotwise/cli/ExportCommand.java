package slotwise.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.onnx.OnnxExport;
import slotwise.agent.onnx.TestVectors;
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

  @Option(
      names = "--vectors",
      paramLabel = "FILE",
      description =
          "Also write test vectors to FILE.json: made-up states, the model's inputs and its actions.")
  private @Nullable Path vectors;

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
    if (vectors != null) {
      exportVectors(saved, vectors);
    }
    OnnxExport.write(saved, out);
    return 0;
  }

  private void exportVectors(SavedPolicy saved, Path file) throws IOException {
    OutputFile.VECTORS.check(file, List.of());
    if (file.toAbsolutePath().normalize().equals(out.toAbsolutePath().normalize())) {
      throw new InputException("--out and --vectors name one file. Give each its own.");
    }
    if (saved.userFeatures().isPresent()) {
      throw new InputException(
          "Test vectors need the features of %s, which a policy file does not hold. Leave out --vectors: the model takes them as inputs."
              .formatted(saved.userFeatures().get().name()));
    }
    TestVectors.write(saved, file);
  }

  private void exportRule(LuaRule rule) throws IOException {
    if (vectors != null) {
      throw new InputException("Only a learned policy has test vectors. Leave out --vectors.");
    }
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
