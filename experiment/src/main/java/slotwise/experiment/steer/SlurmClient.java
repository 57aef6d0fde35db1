package slotwise.experiment.steer;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Scanner;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import slotwise.env.InputException;
import slotwise.env.site.Site;
import slotwise.env.site.SiteFile;

/** Runs Slurm's commands, with no shell. No text that a user of the cluster wrote goes into one. */
final class SlurmClient {
  private static final long TIMEOUT_MINUTES = 5;

  /** What scontrol says of a job that has ended since it was listed. */
  private static final Pattern JOB_IS_GONE =
      Pattern.compile("already (finished|complet)|Invalid job id");

  /** Variables that would have a command leave out jobs, or ask another cluster. */
  private static final Pattern FILTERS =
      Pattern.compile("(SQUEUE|SPRIO|SACCT|SCONTROL)_.*|SLURM_CLUSTERS");

  private final List<String> prefix;
  private final Path input;
  private final Path output;
  private final Path errors;

  /** Commands begin with the prefix, and keep their input and output in the folder. */
  SlurmClient(List<String> prefix, Path folder) {
    this.prefix = prefix;
    input = folder.resolve("command.in");
    output = folder.resolve("command.out");
    errors = folder.resolve("command.err");
  }

  /** The value of a key in the controller's configuration, by its name. */
  Map<String, String> config() throws IOException {
    run("scontrol", "show", "config");
    return Files.readAllLines(output, StandardCharsets.ISO_8859_1).stream()
        .map(line -> line.split(" *= ", 2))
        .filter(sides -> sides.length == 2)
        .collect(Collectors.toMap(sides -> sides[0], sides -> sides[1], (first, later) -> first));
  }

  Site site() throws IOException {
    run("scontrol", "--all", "show", "nodes");
    return SiteFile.read(output);
  }

  /** The jobs that wait, run, or have ended in the last few minutes. */
  List<SlurmJob> queue() throws IOException {
    String separator = newSeparator();
    run(
        "squeue",
        "--all",
        "--local",
        "--noheader",
        "--states=all",
        "--Format=" + SlurmJob.Field.joined(field -> field.inSqueue + ":" + separator));
    return jobs(separator);
  }

  List<SlurmJob> accounting(int days) throws IOException {
    String separator = newSeparator();
    run(
        "sacct",
        "--allusers",
        "--allocations",
        "--duplicates",
        "--local",
        "--noheader",
        "--parsable",
        "--starttime=now-" + days + "days",
        "--delimiter=" + separator,
        "--format=" + SlurmJob.Field.joined(field -> field.inSacct));
    return jobs(separator);
  }

  /** By job id. Slurm shows them only for the jobs that are eligible to start. */
  Map<Long, Long> siteFactors() throws IOException {
    run("sprio", "--local", "--noheader", "--format=%i %S");
    return FactorLedger.read(output);
  }

  /**
   * The one change that is ever made to a cluster. An array's or a heterogeneous job's id covers
   * all its parts.
   */
  void setSiteFactors(Map<Long, Long> factors) throws IOException {
    if (factors.isEmpty()) {
      return;
    }
    // From a file, scontrol gets whole lines even if this process is killed.
    Files.write(
        input,
        factors.entrySet().stream()
            .map(job -> "update JobId=" + job.getKey() + " SiteFactor=" + job.getValue())
            .toList());
    int status = await(builder("scontrol").redirectInput(input.toFile()));
    List<String> complaints = complaints();
    if (complaints.stream()
        .anyMatch(line -> line.matches(".*(permission denied|Invalid user id).*"))) {
      throw new InputException(
          "Slurm lets only an operator set site factors. Make this user one by: sacctmgr modify user NAME set AdminLevel=Operator");
    }
    List<String> serious = complaints.stream().filter(JOB_IS_GONE.asPredicate().negate()).toList();
    if (status != 0 && (complaints.isEmpty() || !serious.isEmpty())) {
      throw failure("scontrol", serious);
    }
  }

  /** A job's name may hold any text, even a forged row, but cannot foresee this. */
  private static String newSeparator() {
    return "~" + Long.toHexString(new SecureRandom().nextLong());
  }

  private List<SlurmJob> jobs(String separator) throws IOException {
    List<SlurmJob> jobs = new ArrayList<>();
    try (var cells =
        new Scanner(output, StandardCharsets.ISO_8859_1).useDelimiter(separator + "\n?")) {
      while (cells.hasNext()) {
        jobs.add(SlurmJob.read(cells));
      }
    } catch (NoSuchElementException | NumberFormatException e) {
      throw new IOException(
          "Slurm listed its jobs in a form that Slotwise cannot read. See " + output + ".", e);
    }
    return jobs;
  }

  private void run(String... command) throws IOException {
    if (await(builder(command)) != 0) {
      throw failure(command[0], complaints());
    }
  }

  private ProcessBuilder builder(String... command) {
    var builder = new ProcessBuilder(Stream.concat(prefix.stream(), Stream.of(command)).toList());
    builder.environment().keySet().removeIf(FILTERS.asMatchPredicate());
    builder.environment().put("SLURM_TIME_FORMAT", "%s");
    builder.environment().put("SLURM_BITSTR_LEN", "0"); // Or a long list of tasks is cut short.
    return builder.redirectOutput(output.toFile()).redirectError(errors.toFile());
  }

  private static int await(ProcessBuilder builder) throws IOException {
    Process process = builder.start();
    try {
      if (!process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
        throw new IOException("Slurm has not answered in " + TIMEOUT_MINUTES + " minutes.");
      }
      return process.exitValue();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Stopped while waiting for Slurm.");
    } finally {
      process.destroyForcibly();
    }
  }

  private List<String> complaints() throws IOException {
    return Files.readAllLines(errors, StandardCharsets.ISO_8859_1);
  }

  private static IOException failure(String command, List<String> complaints) {
    return new IOException(
        command
            + " failed"
            + (complaints.isEmpty() ? "" : ": " + complaints.get(complaints.size() - 1))
            + ".");
  }
}
