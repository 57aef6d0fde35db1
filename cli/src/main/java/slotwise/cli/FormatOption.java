package slotwise.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import slotwise.experiment.result.Summary;
import slotwise.report.Format;

/** The format and the streams of a command that prints results. */
class FormatOption {
  @SuppressWarnings("NullAway.Init") // Picocli fills it in.
  @Spec(Spec.Target.MIXEE)
  private CommandSpec spec;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "table (the default), json or csv.")
  private Format format = Format.TABLE;

  void print(Summary summary) {
    PrintWriter out = spec.commandLine().getOut();
    out.print(format.render(summary));
    out.flush();
  }

  PrintWriter err() {
    return spec.commandLine().getErr();
  }
}
