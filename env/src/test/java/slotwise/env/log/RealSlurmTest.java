package slotwise.env.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The export that the manual asks for loses nothing, on a real Slurm. */
class RealSlurmTest {
  private static final String CLUSTER =
      """
      NodeName=c[1-2] CPUs=8 RealMemory=32000
      NodeName=g1 CPUs=8 RealMemory=32000 Gres=gpu:4
      PartitionName=cpu Nodes=c[1-2] Default=YES
      PartitionName=gpu Nodes=g1
      SchedulerParameters=bf_interval=1,sched_interval=1,batch_sched_delay=0,sched_min_interval=0
      """;

  /** Ids count from 1. A requeued job is put off for two minutes, unless its start is set anew. */
  private static final String JOBS =
      """
      submit() { runuser -u "$1" -- sbatch -D / -o /dev/null -t 2 "${@:2}"; }
      await() { timeout 60 bash -c "until $1; do sleep 0.2; done" || { squeue; sacct -aDX; false; }; }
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

  @Test
  void theManualsCommandKeepsEveryRunAndWhatItHeld(@TempDir Path folder) throws Exception {
    try (var slurm = new RealSlurm(folder, CLUSTER)) {
      slurm.run(folder, JOBS);
      // An operator's own settings must not matter.
      slurm.run(
          folder, "export TZ=Asia/Tokyo SLURM_TIME_FORMAT=relative\n" + command("log-formats.md"));
      slurm.run(folder, "sacct --allusers --duplicates --json > jobs.json");
    }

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
  void theWalkThroughHasTheSameCommand() throws IOException {
    assertThat(command("operator.md")).isEqualTo(command("log-formats.md"));
  }

  private static String command(String page) throws IOException {
    Matcher block =
        Pattern.compile("(?s)```sh\n([^`]*sacct --[^`]*> jobs.txt)")
            .matcher(Files.readString(Path.of("../docs", page)));
    assertThat(block.find()).as(page).isTrue();
    return block.group(1);
  }
}
