package slotwise.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.onnx.OnnxExport;
import slotwise.experiment.Policies;

@Command(name = "export", description = "Write a policy as an ONNX model.")
final class ExportCommand implements Callable<Integer> {
  @Parameters(
      paramLabel = "POLICY",
      description = "A policy file, or a pretrained policy such as deeprm.")
  private String policy = "";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE.onnx",
      description = "Where to write it.")
  private Path out = Path.of("");

  @Override
  public Integer call() throws IOException {
    SavedPolicy saved = Policies.read(policy);
    OutputFile.MODEL.check(out, List.of());
    OnnxExport.write(saved, out);
    return 0;
  }
}
