package slotwise.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;
import slotwise.agent.Policy;
import slotwise.agent.slurm.QueueOrder;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterState;
import slotwise.experiment.Configs;
import slotwise.experiment.config.Config;
import slotwise.experiment.config.TrainingKeys;
import slotwise.experiment.log.DeployKeys;
import slotwise.experiment.log.LogKeys;
import slotwise.experiment.result.Numbers;
import slotwise.experiment.steer.Steerer;
import slotwise.experiment.steer.SteeringCycle;
import slotwise.experiment.steer.SteeringPolicies;

@Command(
    name = "steer",
    sortOptions = false,
    description =
        "Watch a live Slurm beside a policy. With --apply, order its queue by the policy.")
final class SteerCommand implements Callable<Integer> {
  private static final int JOBS_SHOWN = 3;
  private static final int MAX_HISTORY_DAYS = 366;

  @Parameters(
      paramLabel = "POLICY",
      arity = "0..1",
      description =
          "A rule for job logs, the pretrained policy hpc-log, a policy file or a rule's Java file.")
  private @Nullable String policy;

  @Option(
      names = "--apply",
      description = "Set the site factors of waiting jobs. Without it, nothing is changed.")
  private boolean apply;

  @Option(names = "--undo", description = "Remove every site factor that --apply has set, and end.")
  private boolean undo;

  @Option(
      names = "--partition",
      paramLabel = "NAME",
      split = ",",
      description = "Steer only these partitions.")
  private Set<String> partitions = new LinkedHashSet<>();

  @Option(
      names = "--interval",
      paramLabel = "SECONDS",
      description = "The time between looks at the queue. Default: ${DEFAULT-VALUE}.")
  private String interval = DeployKeys.USUAL_INTERVAL;

  @Option(
      names = "--guard-hours",
      paramLabel = "HOURS",
      description = "The oldest job's deadline, as in cluster.guardHours. Default: auto.")
  private String guardHours = "auto";

  @Option(
      names = "--features",
      paramLabel = "FILE.java",
      description = "Your own features, if the policy was trained with them.")
  private String features = "none";

  @Option(
      names = "--history",
      paramLabel = "DAYS",
      description = "How much of Slurm's accounting to read first. Default: 30.")
  private int historyDays = 30;

  @Option(
      names = "--state",
      paramLabel = "FOLDER",
      description = "Where it keeps its files. Default: ~/.local/state/slotwise.")
  private Path state = Path.of(System.getProperty("user.home"), ".local", "state", "slotwise");

  @Option(names = "--once", description = "Look at the queue once, and end.")
  private boolean once;

  @SuppressWarnings("NullAway.Init") // Picocli fills it in.
  @Spec
  private CommandSpec spec;

  private String lastLine = "";

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (undo && !apply) {
      try (var steerer = new Steerer(state, partitions, List.of())) {
        say("Put back the site factors of " + Numbers.count(steerer.undo(), "job") + ".");
      }
      return 0;
    }
    if (undo || policy == null) {
      throw new InputException(
          "Give a POLICY to watch, a POLICY and --apply to steer, or --undo alone.");
    }
    if (historyDays < 0 || historyDays > MAX_HISTORY_DAYS) {
      throw new InputException(
          "--history is %d, but must be from 0 to %d.".formatted(historyDays, MAX_HISTORY_DAYS));
    }
    Config config =
        Configs.load(LogKeys.ROOT)
            .withOption("--interval", List.of(DeployKeys.INTERVAL + "=" + interval))
            .withOption("--guard-hours", List.of(LogKeys.GUARD_HOURS + "=" + guardHours))
            .withOption("--features", List.of(TrainingKeys.FEATURES + "=" + features));
    int seconds = config.get(DeployKeys.INTERVAL);
    Policy<ClusterState> chosen =
        SteeringPolicies.named(policy, config, Instant.now().minus(Duration.ofDays(historyDays)));
    try (var steerer = new Steerer(state, partitions, List.of())) {
      QueueOrder order = steerer.newOrder(chosen);
      say(
          (apply ? "Steering." : "Watching, and changing nothing.")
              + " Starts are recorded in "
              + state.resolve("starts.csv")
              + ".");
      warmUp(steerer, order);
      if (once) {
        report(steerer.cycle(order, apply));
        return 0;
      }
      while (true) {
        long next = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        tryCycle(steerer, order);
        TimeUnit.NANOSECONDS.sleep(next - System.nanoTime());
      }
    }
  }

  private void warmUp(Steerer steerer, QueueOrder order) {
    try {
      say(
          "Read %s from the accounting of the last %s."
              .formatted(
                  Numbers.count(steerer.warmUp(order, historyDays), "finished job"),
                  Numbers.count(historyDays, "day")));
    } catch (IOException e) {
      say(e.getMessage() + " The policy will know only the jobs that end from now on.");
    }
  }

  /**
   * The controller may be down for a while, and Slurm needs nothing from this program meanwhile.
   */
  private void tryCycle(Steerer steerer, QueueOrder order) {
    try {
      report(steerer.cycle(order, apply));
    } catch (IOException e) {
      sayIfNew(e.getMessage() + " Trying again at each interval.", "");
    }
  }

  private void report(SteeringCycle cycle) {
    if (cycle.slurmOrder().isEmpty()) {
      sayIfNew("No job waits.", "");
      return;
    }
    sayIfNew(
        "Of %s, the policy puts first %s, and Slurm has %s."
            .formatted(
                Numbers.count(cycle.slurmOrder().size(), "waiting job"),
                first(cycle.policyOrder()),
                first(cycle.slurmOrder())),
        " Changed %s in %s s."
            .formatted(
                Numbers.count(cycle.changes(), "site factor"),
                Numbers.fixed((double) cycle.took().toMillis() / 1000, 2)));
  }

  private static String first(List<Long> jobs) {
    return jobs.stream().limit(JOBS_SHOWN).map(String::valueOf).collect(Collectors.joining(" "));
  }

  private void sayIfNew(String line, String ifApplied) {
    if (!line.equals(lastLine)) {
      lastLine = line;
      say(apply ? line + ifApplied : line);
    }
  }

  private void say(String line) {
    spec.commandLine().getOut().println(line);
  }
}
