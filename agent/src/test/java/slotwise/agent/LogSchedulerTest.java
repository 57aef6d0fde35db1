package slotwise.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import slotwise.agent.api.BatchJob;
import slotwise.agent.api.JobStart;
import slotwise.agent.api.LogScheduler;
import slotwise.agent.file.Pretrained;
import slotwise.agent.file.SavedPolicy;
import slotwise.agent.hpc.LogLayout;
import slotwise.env.InputException;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.Schedule;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogSimulator;
import slotwise.env.node.Allocation;
import slotwise.env.node.NodeLayout;
import slotwise.env.node.Placement;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobPart;
import slotwise.env.workload.JobRequest;
import slotwise.env.workload.Jobset;

/** A small event loop that knows a log policy only through the embedding API. */
class LogSchedulerTest {
  private static final List<String> RESOURCES = List.of("cpu", "memory");
  private static final HpcCluster POOL = new HpcCluster(RESOURCES, List.of(64, 256));

  /** Eight nodes, of which the first five are partition 0 and the last four are partition 1. */
  private static final HpcCluster NODES =
      new HpcCluster(
          RESOURCES,
          new NodeLayout(
              IntStream.range(0, 8)
                  .mapToObj(
                      node ->
                          new NodeLayout.Node(
                              List.of(8, 32),
                              0,
                              node == 4 ? List.of(0, 1) : List.of(node < 4 ? 0 : 1)))
                  .toList(),
              2,
              Placement.CONSECUTIVE,
              true));

  private static final long EPOCH = 1_700_000_123;
  private static final SavedPolicy PRETRAINED = Pretrained.orFile("hpc-log");
  private static final BatchJob WHOLE = BatchJob.of("ann", 600, 64, 1);

  /** A job that has waited for its patience is cancelled. */
  private record Job(long arrival, int runTime, long patience, BatchJob request) {}

  private record Timer(long time, int job) {}

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"true, false", "true, true", "false, false", "false, true"})
  void itGivesOurSimulatorsScheduleWithARestoreInTheMiddle(boolean pretrained, boolean onNodes) {
    SavedPolicy policy =
        pretrained ? PRETRAINED : MadeUpPolicies.of(new LogLayout(RESOURCES, 3), PRETRAINED);
    HpcCluster cluster = onNodes ? NODES : POOL;
    List<Job> jobs = jobs(1_500, false);
    var simulator = new LogSimulator(cluster, Objective.BOUNDED_SLOWDOWN);
    MadeUpPolicies.play(simulator, asJobset(jobs), policy.policies().get());
    Schedule ours = simulator.schedule();

    long[] starts = run(jobs, seed -> new LogScheduler(policy, cluster, seed), 500);

    assertThat(starts)
        .isEqualTo(IntStream.range(0, jobs.size()).mapToLong(j -> EPOCH + ours.start(j)).toArray());
    assertThat(IntStream.range(0, jobs.size()).filter(job -> ours.waitTicks(job) > 0).count())
        .isGreaterThan(500);
  }

  @Test
  void withCancellationsAndASmallMemoryRestoringChangesNothingAndTheFileStaysSmall()
      throws IOException {
    List<Job> jobs = jobs(2_000, true);
    LongFunction<LogScheduler> forgetful =
        seed -> {
          var scheduler = new LogScheduler(PRETRAINED, NODES, seed);
          scheduler.rememberAtMost(600);
          return scheduler;
        };

    long[] starts = run(jobs, forgetful, 397);
    long small = Files.size(folder.resolve("history"));
    run(jobs, seed -> new LogScheduler(PRETRAINED, NODES, seed), 1_985);

    assertThat(starts).isEqualTo(run(jobs, forgetful, Integer.MAX_VALUE)).contains(0L);
    assertThat(small).isLessThan(Files.size(folder.resolve("history")) / 5);
  }

  @Test
  void theNextOfAKindTakesTheCancelledJobsPlace() {
    LogScheduler scheduler = LogScheduler.load("hpc-log", POOL, 0);
    scheduler.submitted(0, 1, BatchJob.of("ann", 90_000, 32, 1));
    scheduler.started(0, 1);
    scheduler.submitted(0, 2, WHOLE);
    scheduler.submitted(1, 3, BatchJob.of("bob", 60, 1, 1));
    scheduler.submitted(1, 4, BatchJob.of("bob", 60, 1, 1));
    assertThat(scheduler.decide(1).map(JobStart::job)).contains(3L);

    scheduler.cancelled(1, 3);

    assertThat(scheduler.decide(1).map(JobStart::job)).contains(4L);
  }

  @Test
  void wrongUseIsExplainedAndChangesNothing() {
    LogScheduler scheduler = LogScheduler.load("hpc-log", POOL, 0);
    scheduler.submitted(10, 1, WHOLE);
    scheduler.submitted(10, 2, WHOLE);
    scheduler.started(10, 1);

    refused(() -> scheduler.finished(99, 3), "Job 3 is unknown");
    refused(() -> scheduler.decide(9), "it was 10, and this call says 9");
    refused(() -> scheduler.submitted(99, 2, WHOLE), "submitted already");
    refused(() -> scheduler.submitted(99, 3, BatchJob.of("ann", 1, 65, 1)), "3 can never run");
    refused(() -> scheduler.submitted(99, 3, BatchJob.of("ann", 1, 1)), "each resource");
    refused(() -> scheduler.started(99, 1), "running already");
    refused(() -> scheduler.started(99, 2), "no room");
    refused(() -> scheduler.finished(99, 2), "has not started");
    scheduler.cancelled(20, 1);
    assertThat(scheduler.decide(20)).contains(new JobStart(2, Optional.empty()));
    assertThatThrownBy(() -> LogScheduler.load("deeprm", POOL, 0))
        .hasMessageContaining("needs a Scheduler");
  }

  @Test
  void aJobCanBeToldItsNodes() {
    LogScheduler scheduler = LogScheduler.load("hpc-log", NODES, 0);
    BatchJob job = BatchJob.of("ann", 60, 32, 4).onNodes(new JobPart(1, 4, true, 8, 1));
    refused(() -> scheduler.submitted(0, 1, WHOLE), "must fit the nodes");
    scheduler.submitted(0, 1, BatchJob.of("ann", 60, 8, 1));
    scheduler.submitted(0, 2, job);

    refused(
        () -> scheduler.started(0, 1, new Allocation(new int[] {8}, new int[] {8, 1})), "there");
    scheduler.started(0, 1, new Allocation(new int[] {7}, new int[] {8, 1}));

    refused(() -> scheduler.started(0, 2), "no room");
  }

  @Test
  void columnsThatAFileCouldNotHaveAreRefused() {
    LogScheduler scheduler = LogScheduler.load("hpc-log", POOL, 0);

    refused(
        () -> scheduler.submitted(100, 1, WHOLE.withColumns(Map.of("weight", -1.0))), "from 0 to");
    refused(
        () -> scheduler.submitted(100, 1, WHOLE.withColumns(Map.of("deadline", 60.0))),
        "add the arrival");
    scheduler.submitted(100, 1, WHOLE.withColumns(Map.of("weight", 0.0, "deadline", 100.0)));
    assertThat(scheduler.decide(100)).isPresent();
  }

  @Test
  void aHistoryOfAnotherClusterIsRefusedAndCostsNothing() {
    LogScheduler.load("hpc-log", NODES, 0).save(folder.resolve("history"));
    LogScheduler scheduler = LogScheduler.load("hpc-log", POOL, 0);
    scheduler.submitted(0, 1, WHOLE);

    assertThatThrownBy(() -> scheduler.restore(folder.resolve("history")))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("saved for another cluster");
    assertThat(scheduler.decide(0)).isPresent();
  }

  private static void refused(Runnable call, String message) {
    assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(message);
  }

  /** Each job's start, or 0. After every so many arrivals, a restored scheduler takes over. */
  private long[] run(List<Job> jobs, LongFunction<LogScheduler> withSeed, int restoreEvery) {
    LogScheduler scheduler = withSeed.apply(7);
    long[] starts = new long[jobs.size()];
    var timers = new TreeSet<>(Comparator.comparingLong(Timer::time).thenComparing(Timer::job));
    Timer[] timerOf = new Timer[jobs.size()];
    for (int arrived = 0; arrived < jobs.size() || !timers.isEmpty(); ) {
      long now = arrived < jobs.size() ? jobs.get(arrived).arrival : Long.MAX_VALUE;
      now = timers.isEmpty() ? now : Math.min(now, timers.first().time);
      while (!timers.isEmpty() && timers.first().time == now) {
        int job = timers.pollFirst().job;
        if (starts[job] == 0) {
          scheduler.cancelled(now, job);
        } else {
          scheduler.finished(now, job);
        }
      }
      while (arrived < jobs.size() && jobs.get(arrived).arrival == now) {
        scheduler.submitted(now, arrived, jobs.get(arrived).request);
        timerOf[arrived] = new Timer(now + jobs.get(arrived).patience, arrived);
        timers.add(timerOf[arrived]);
        if (++arrived % restoreEvery == 0) {
          scheduler.save(folder.resolve("history"));
          scheduler = withSeed.apply(99);
          scheduler.restore(folder.resolve("history"));
        }
      }
      for (var next = scheduler.decide(now); next.isPresent(); next = scheduler.decide(now)) {
        int job = (int) next.get().job();
        scheduler.started(now, job);
        starts[job] = now;
        timers.remove(timerOf[job]);
        timers.add(new Timer(now + jobs.get(job).runTime, job));
      }
    }
    return starts;
  }

  private static List<Job> jobs(int count, boolean impatient) {
    var random = new Random(1);
    List<Job> jobs = new ArrayList<>();
    for (long arrival = EPOCH; jobs.size() < count; arrival += 60L * random.nextInt(14)) {
      int user = random.nextInt(12);
      var part = new JobPart(user % 2, 1 + user / 3, true, 4 << random.nextInt(2), 2 + 2 * user);
      int limit = 1_800 * (1 + user % 4);
      BatchJob request =
          BatchJob.of(
                  "user" + user,
                  user % 5 == 0 ? 0 : limit,
                  part.pieces() * part.each()[0],
                  part.pieces() * part.each()[1])
              .named(random.nextBoolean() ? "mesh-" + jobs.size() : "solve")
              .submittedTo("account" + user / 4, "partition" + user % 2, "")
              .onNodes(part);
      long patience = impatient && random.nextInt(4) == 0 ? 900 : Integer.MAX_VALUE;
      jobs.add(new Job(arrival, 60 + 60 * random.nextInt(limit / 55), patience, request));
    }
    return jobs;
  }

  private static Jobset asJobset(List<Job> jobs) {
    var jobset = new Jobset.Builder("", 2);
    for (int number = 0; number < jobs.size(); number++) {
      Job job = jobs.get(number);
      BatchJob asked = job.request;
      int user = Integer.parseInt(asked.user().substring("user".length()));
      jobset.add(job.arrival - EPOCH, job.runTime, asked.demand().get(0), asked.demand().get(1));
      jobset.label(
          number,
          JobLabels.ofTenant(user)
              .with(new JobRequest(user / 4, user % 2, 0, asked.nameHash(), 0, asked.parts())));
    }
    return jobset
        .build()
        .withEstimates(jobs.stream().mapToInt(job -> job.request.estimate()).toArray());
  }
}
