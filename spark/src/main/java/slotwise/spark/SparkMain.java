package slotwise.spark;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import slotwise.cli.Main;
import slotwise.cli.StudyCommand;
import slotwise.cli.SweepCommand;

/** What spark-submit starts: the commands that can spread their runs over a cluster. */
@Command(
    name = "spark-submit slotwise-spark.jar",
    description = "Runs a sweep or the paper's study on Apache Spark.",
    mixinStandardHelpOptions = true,
    scope = CommandLine.ScopeType.INHERIT,
    versionProvider = Main.Version.class)
public final class SparkMain {
  private SparkMain() {}

  public static void main(String[] args) {
    Main.run(
        new CommandLine(new SparkMain())
            .addSubcommand(new SweepCommand(SparkExecutor::new))
            .addSubcommand(new StudyCommand(SparkExecutor::new)),
        args);
  }
}
