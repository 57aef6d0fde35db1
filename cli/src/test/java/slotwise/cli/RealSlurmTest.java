package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import slotwise.agent.slurm.LuaRule;
import slotwise.agent.slurm.QueueOrder;
import slotwise.env.log.JobLog;
import slotwise.env.log.LogOptions;
import slotwise.env.log.LogReader;
import slotwise.env.log.RealSlurm;
import slotwise.experiment.Configs;
import slotwise.experiment.steer.Steerer;
import slotwise.experiment.steer.SteeringCycle;
import slotwise.experiment.steer.SteeringPolicies;

/** Reads, ranks and steers jobs on one real Slurm, which is slow to start. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RealSlurmTest {
  private static final String CLUSTER =
      """
      NodeName=c[1-2] CPUs=8 RealMemory=32000
      NodeName=g1 CPUs=8 RealMemory=32000 Gres=gpu:4
      PartitionName=cpu Nodes=c[1-2] Default=YES
      PartitionName=gpu Nodes=g1
      SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0,sched_min_interval=0
      PriorityType=priority/multifactor
      JobSubmitPlugins=lua
      """;

  private static final String FUNCTIONS =
      """
      submit() { runuser -u "$1" -- sbatch -D / -o /dev/null -t 2 "${@:2}"; }
      await() { timeout 60 bash -c "until $1; do sleep 0.2; done" || { squeue; sacct -aDX; false; }; }
      """;

  /** Ids count from 1. A requeued job is put off for two minutes, unless its start is set anew. */
  private static final String JOBS =
      """
      submit ann -N2 -n4 --mem=10001M -J $'a|b\\nc' --wrap 'sleep 2 | cat'
      submit eve -p gpu --gres=gpu:3 --dependency=afterok:1 --wrap 'sleep 1'
      submit bob --wrap 'sleep ${SLURM_RESTART_COUNT:-60}'
      submit bob -n1 : -n2 --wrap 'sleep 1'
      submit eve --array=1-2 --wrap 'sleep 1'
      await 'sacct -aDXnP -j 3 -o state,elapsedraw | grep -qE "RUNNING.([2-9]|[1-5][0-9])$"'
      scontrol requeue 3
      await 'squeue -h -j 3 -t PD | grep -q . && sacct -aDXn -j 3 -o state | grep -q REQUEUED'
      sleep 1.1 # A node refuses a job that starts in the second in which it was stopped.
      scontrol update job=3 starttime=now
      await '[ $(sacct -aDXn -o state | grep -c COMPLETED) = 7 ]'
      """;

  /**
   * Jobs 8 and 9 fill the cluster, and no two of the next four fit it together. Job 10's name holds
   * a command and a line that looks like a row.
   */
  private static final String QUEUE =
      """
      submit ann -n16 --wrap 'sleep 600'
      submit ann -p gpu -n8 --wrap 'sleep 600'
      await '[ $(squeue -h -t R | wc -l) = 2 ]'
      submit ann -n16 -t 3 -J $'$(touch x); a|\\n14|14|N/A|PENDING' --wrap true
      submit bob -n9 -t 4 --wrap true
      submit eve -N2 --exclusive -t 1 --wrap true
      submit eve -n9 -t 9 --array=1-2 --wrap true
      submit bob --hold --wrap true
      submit bob --begin=2099-01-01 --wrap true
      submit bob -p gpu --wrap true
      runuser -u bob -- scontrol update job=16 timelimit=1 numcpus=4
      """;

  private static final LuaRule RULE = LuaRule.named("saf-guard-24h");

  /** What the script gives the jobs of the queue that may start. */
  private static final Map<Long, Long> BY_THE_SCRIPT =
      Map.of(
          10L,
          RULE.siteFactor(16, 3),
          11L,
          RULE.siteFactor(9, 4),
          12L,
          RULE.siteFactor(16, 1),
          13L,
          RULE.siteFactor(9, 9),
          16L,
          RULE.siteFactor(4, 1));

  @TempDir private static Path folder;
  private static @Nullable RealSlurm running;

  @AfterAll
  static void stopSlurm() throws IOException {
    if (running != null) {
      running.close();
    }
  }

  @Test
  @Order(1)
  void theManualsCommandKeepsEveryRunAndWhatItHeld() throws Exception {
    run(JOBS);
    // An operator's own settings must not matter.
    run("export TZ=Asia/Tokyo SLURM_TIME_FORMAT=relative\n" + command("log-formats.md"));
    run("sacct --allusers --duplicates --json > jobs.json");

    JobLog log = LogReader.read(folder.resolve("jobs.txt"), LogOptions.AUTO);
    Map<String, JobLog.Job> byId =
        log.jobs().stream()
            .collect(Collectors.toMap(JobLog.Job::id, job -> job, (first, again) -> first));
    assertThat(log.jobs())
        .extracting(JobLog.Job::id)
        .containsExactlyInAnyOrder("1", "2", "3", "3", "4+0", "4+1", "6_1", "6_2");
    assertThat(log.accountNames()).containsExactlyInAnyOrder("physics", "biology");
    assertThat(byId.get("1"))
        .extracting("cpu", "memory", "nodes", "nodeList", "estimate")
        .containsExactly(4f, 20_002f, 2, "c[1-2]", 120);
    assertThat(byId.get("2"))
        .extracting("gpu", "partitions", "qos")
        .containsExactly(3f, List.of("gpu"), "normal");
    assertThat(byId.get("2").arrival()).isGreaterThanOrEqualTo(byId.get("1").end());
    assertThat(byId.get("4+0").group()).isPositive().isEqualTo(byId.get("4+1").group());
    assertThat(log.jobs())
        .usingRecursiveFieldByFieldElementComparatorIgnoringFields(
            "row", "owner", "account", "nameHash")
        .isEqualTo(LogReader.read(folder.resolve("jobs.json"), LogOptions.AUTO).jobs());
  }

  @Test
  @Order(2)
  void theScriptGivesTheFactorsThatAreReplayed() throws Exception {
    run(QUEUE);

    assertThat(siteFactors()).isEqualTo(BY_THE_SCRIPT);
  }

  @Test
  @Order(3)
  void steeringChangesOnlyWhatItMustAndCanBeUndone() throws Exception {
    try (Steerer steerer = steerer("first")) {
      QueueOrder order = shortestFirst(steerer);
      assertThat(steerer.warmUp(order, 1)).as("the runs in the partition").isEqualTo(7);

      SteeringCycle watched = steerer.cycle(order, false);
      assertThat(watched.policyOrder()).containsExactly(12L, 10L, 11L, 13L);
      assertThat(watched.slurmOrder()).containsExactly(12L, 11L, 10L, 13L);
      assertThat(siteFactors()).isEqualTo(BY_THE_SCRIPT);

      assertThat(steerer.cycle(order, true).changes()).isEqualTo(4);
      SteeringCycle again = steerer.cycle(order, true);
      assertThat(again.changes()).isZero();
      assertThat(again.slurmOrder()).isEqualTo(watched.policyOrder());
      assertThat(siteFactors()).containsEntry(16L, BY_THE_SCRIPT.get(16L));

      try (Steerer second = steerer("second")) {
        assertThatThrownBy(() -> steerer("first")).hasMessageContaining("another process");
        assertThatThrownBy(() -> second.cycle(shortestFirst(second), true))
            .hasMessageContaining("Another copy");
      }
    }

    run("runuser -u ann -- scontrol hold 10");
    try (Steerer steerer = steerer("first")) {
      assertThat(steerer.undo()).isEqualTo(4);
    }
    assertThat(run("squeue -h -j 10 -o %r")).isEqualTo("JobHeldUser\n");
    run("runuser -u ann -- scontrol release 10; await 'sprio -h -j 10 | grep -q 10'");
    assertThat(siteFactors()).isEqualTo(BY_THE_SCRIPT);
  }

  @Test
  @Order(4)
  void anOperatorsRightsAreNeededAndEnough() throws Exception {
    try (Steerer steerer = steerer("first", "runuser", "-u", "eve", "--")) {
      QueueOrder order = shortestFirst(steerer);
      assertThatThrownBy(() -> steerer.cycle(order, true))
          .hasMessageContaining("AdminLevel=Operator");

      run(
          "sacctmgr -i modify user eve set AdminLevel=Operator; await 'scontrol show assoc_mgr users=eve | grep -q Operator'");
      assertThat(steerer.cycle(order, true).changes()).isEqualTo(4);
      steerer.undo();
    }
  }

  @Test
  @Order(5)
  void theQueueDrainsInThePolicysOrderAfterTheSteererIsKilled() throws Exception {
    // Its first look at the queue fails, as if the controller were out of reach.
    Files.writeString(
        folder.resolve("squeue"), "#!/bin/sh\nrm squeue; echo 'Unable to contact' >&2; exit 1");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Files.writeString(folder.resolve("classes"), "-cp " + System.getProperty("java.class.path"));
    String output =
        run(
            """
      chmod +x squeue
      PATH=$PWD:$PATH '%s' -XX:TieredStopAtLevel=1 @classes slotwise.cli.Main steer sjf --apply --interval 1 --state first &
      await 'sprio -h -j 13 -o %%S | grep -qE [0-9]{7}'
      kill -9 $!
      scancel 8 9
      await '[ $(sacct -aXn -j 10,11,12,13,16 -o state | grep -c COMPLETED) = 6 ]'
      """
                .formatted(java));

    assertThat(output).contains("squeue failed: Unable to contact. Trying again");
    assertThat(run("squeue -h -t CD -j 10,11,12,13 -S S,-p -o %F").lines())
        .containsExactly("12", "10", "11", "13", "13");
    assertThat(run("squeue -h -S i -t PD -o '%i %r %S'").lines())
        .containsExactly("14 JobHeldUser N/A", "15 BeginTime 2099-01-01T00:00:00");
    assertThat(folder.resolve("x")).doesNotExist();
  }

  @Test
  void theWalkThroughHasTheSameCommand() throws IOException {
    assertThat(command("operator.md")).isEqualTo(command("log-formats.md"));
  }

  private static RealSlurm slurm() throws IOException {
    if (running == null) {
      Files.writeString(folder.resolve("job_submit.lua"), RULE.script());
      running = new RealSlurm(folder, CLUSTER);
    }
    return running;
  }

  private static String run(String script) throws IOException, InterruptedException {
    return slurm().run(folder, FUNCTIONS + script);
  }

  private static Steerer steerer(String state, String... asUser) throws IOException {
    return new Steerer(
        folder.resolve(state),
        Set.of("cpu"),
        Stream.concat(slurm().prefix().stream(), Stream.of(asUser)).toList());
  }

  private static QueueOrder shortestFirst(Steerer steerer) {
    return steerer.newOrder(SteeringPolicies.named("sjf", Configs.load("hpc-log"), Instant.EPOCH));
  }

  private static Map<Long, Long> siteFactors() throws IOException, InterruptedException {
    return run("sprio -h -o '%i %S'")
        .lines()
        .map(line -> line.split(" ", -1))
        .collect(
            Collectors.toMap(
                job -> Long.valueOf(job[0]), job -> Long.valueOf(job[1]), (one, same) -> one));
  }

  private static String command(String page) throws IOException {
    Matcher block =
        Pattern.compile("(?s)```sh\n([^`]*sacct --[^`]*> jobs.txt)")
            .matcher(Files.readString(Path.of("../docs", page)));
    assertThat(block.find()).as(page).isTrue();
    return block.group(1);
  }
}
