package slotwise.cli;

import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import slotwise.env.InputException;
import slotwise.experiment.Failures;
import slotwise.report.Catalog;

/** The command line. Exits 0 on success, 2 for bad input and 1 for anything else. */
@Command(
    name = "slotwise",
    description = "Learns cluster schedulers by deep reinforcement learning.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    versionProvider = Main.Version.class,
    subcommands = {
      TrainCommand.class,
      EvalCommand.class,
      SweepCommand.class,
      StudyCommand.class,
      AllocateCommand.class,
      ExportCommand.class,
      SteerCommand.class,
      InspectCommand.class,
      ListCommand.class,
      BenchCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] args) {
    run(new CommandLine(new Main()), args);
  }

  /** Runs one of these commands with Slotwise's messages and exit codes, and ends the process. */
  public static void run(CommandLine commands, String[] args) {
    try {
      System.exit(configured(commands).execute(args));
    } catch (OutOfMemoryError e) {
      System.err.println(
          "slotwise: out of memory. Allow more with SLOTWISE_OPTS=-Xmx16g, or use a smaller workload or fewer --threads. In training, a smaller network.hidden, train.window or train.rollouts helps too.");
      System.exit(1);
    }
  }

  static CommandLine commandLine() {
    return configured(new CommandLine(new Main()));
  }

  private static CommandLine configured(CommandLine commands) {
    commands.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_FOOTER, Main::footer);
    return commands
        .setHelpSectionMap(commands.getHelpSectionMap())
        .setColorScheme(Help.defaultColorScheme(Help.Ansi.OFF))
        .setExecutionStrategy(Main::execute)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setParameterExceptionHandler(Main::reportUsage)
        .setExecutionExceptionHandler(
            (failure, command, parsed) -> report(failure, command.getErr()));
  }

  private static int execute(ParseResult parsed) {
    CommandLine commands = parsed.commandSpec().commandLine();
    PrintWriter out = commands.getOut();
    commands.setOut(PrintableWriter.around(out)).setErr(PrintableWriter.around(commands.getErr()));
    int status = new CommandLine.RunLast().execute(parsed);
    // Java's printers keep their failures to themselves.
    if (out.checkError() || System.out.checkError()) {
      commands
          .getErr()
          .println("slotwise: Could not write the results to standard output. Is the disk full?");
      return 1;
    }
    return status;
  }

  /** The program's help, and that of each command that takes a config, ends with what there is. */
  private static String footer(Help help) {
    CommandSpec command = help.commandSpec();
    return command.parent() == null || command.findOption("--set") != null ? Catalog.forHelp() : "";
  }

  private static int reportUsage(ParameterException failure, String[] args) {
    CommandLine command = failure.getCommandLine();
    PrintableWriter.around(command.getErr())
        .println(
            "slotwise: "
                + failure.getMessage()
                + ". See '"
                + command.getCommandSpec().qualifiedName()
                + " --help'.");
    return 2;
  }

  private static int report(Exception failure, PrintWriter err) throws Exception {
    if (failure instanceof InvalidPathException path) {
      err.println(
          "slotwise: "
              + path.getInput()
              + " is not a usable path. If it is not ASCII, use a UTF-8 locale, such as LC_ALL=C.UTF-8.");
      return 2;
    }
    if (!Failures.isExplained(failure)) {
      throw failure; // A bug, so its stack trace is wanted.
    }
    err.println("slotwise: " + failure.getMessage());
    return failure instanceof InputException ? 2 : 1;
  }

  /** The release, for --version. */
  public static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"slotwise " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
