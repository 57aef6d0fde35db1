package slotwise.agent.api;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import slotwise.agent.Policy;
import slotwise.env.cluster.ClusterState;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogState;
import slotwise.env.node.Allocation;
import slotwise.env.node.NodeState;
import slotwise.env.observe.Observations;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobRequest;

/** A {@link LogState} and its policy, fed by events that name jobs and users as a caller does. */
final class ReportedCluster {
  private final HpcCluster cluster;
  private final LogState state;
  private final Policy<ClusterState> policy;
  private final Map<Long, Integer> present = new HashMap<>(); // Numbers by id.
  private long[] ids = new long[0];
  private final Map<String, Integer> users = new HashMap<>();
  private final Map<String, Integer> otherNames = new HashMap<>();
  private final ColumnMaps columns = new ColumnMaps();

  ReportedCluster(HpcCluster cluster, Policy<ClusterState> policy) {
    this.cluster = cluster;
    this.policy = policy;
    state = new LogState(cluster);
  }

  long now() {
    return state.origin() + state.now();
  }

  /** Refuses an event that cannot be true. Returns it with the nodes that a start has taken. */
  JobJournal.Event apply(JobJournal.Event event) {

    switch (event.kind()) {
      case SUBMIT -> submit(event.time(), event.id(), Objects.requireNonNull(event.job()));
      case START -> {
        Allocation nodes = start(event.time(), event.id(), event.nodes());
        return new JobJournal.Event(event.kind(), event.time(), event.id(), null, nodes);
      }
      case FINISH, CANCEL -> end(event.time(), event.id(), event.kind());
      case NOTHING -> advanceTo(event.time());
    }
    return event;
  }

  boolean mayStartAny() {
    return state.mayFitAny();
  }

  Optional<JobStart> ask(RandomGenerator random) {
    int job = state.jobStartedBy(policy.choose(state, random));
    return job == LogState.NONE
        ? Optional.empty()
        : Optional.of(
            new JobStart(ids[job], Optional.ofNullable(state.nodesFor(state.history().slot(job)))));
  }

  void advanceTo(long time) {
    if (state.history().jobs() == 0) {
      state.reset(time); // As in a replay, second 0 is the first submission.
    } else if (time > now()) {
      state.advanceTo(time - state.origin());
    }
  }

  private void submit(long time, long id, BatchJob job) {
    if (present.containsKey(id)) {
      throw Misuse.of("Job %d has been submitted already, and has not left.", id);
    }
    int[] demand = new int[job.demand().size()];
    Arrays.setAll(demand, job.demand()::get);
    JobLabels labels = labelsOf(job, time);
    try {
      state.requireEverFits(demand, labels);
    } catch (IllegalArgumentException e) {
      throw Misuse.of(
          "Job %d can never run: it needs %s, and the cluster has %s of %s. %s",
          id,
          job.demand(),
          cluster.capacity(),
          cluster.resources(),
          String.valueOf(e.getMessage()));
    }
    advanceTo(time);
    int number = state.submit(job.estimate(), demand, labels);
    if (number == ids.length) {
      ids = Arrays.copyOf(ids, Observations.grown(number));
    }
    ids[number] = id;
    present.put(id, number);
  }

  private @Nullable Allocation start(long time, long id, @Nullable Allocation given) {
    int job = numberOf(id);
    int slot = state.history().slot(job);
    if (slot == LogState.NONE) {
      throw Misuse.of("Job %d cannot start, because it is running already.", id);
    }
    NodeState nodes = state.nodes();
    Allocation chosen = nodes == null ? null : given == null ? state.nodesFor(slot) : given;
    if (nodes == null ? !state.places(state.action(slot, 0)) : chosen == null) {
      throw Misuse.of("Job %d cannot start, because it has no room beside the running jobs.", id);
    }
    if (nodes != null
        && given != null
        && !(nodes.hasRoomFor(given) && given.addsUpTo(state.job(slot).leastDemand()))) {
      throw Misuse.of(
          "Job %d cannot start there: its nodes must have room for all its demand.", id);
    }
    advanceTo(time);
    state.start(job, chosen);
    return chosen;
  }

  private void end(long time, long id, JobJournal.Kind how) {
    int job = numberOf(id);
    boolean runs = state.history().isRunning(job);
    if (!runs && how == JobJournal.Kind.FINISH) {
      throw Misuse.of("Job %d cannot finish, because it has not started. It can be cancelled.", id);
    }
    advanceTo(time);
    if (runs) {
      state.finish(job);
    } else {
      state.cancel(job);
    }
    present.remove(id);
  }

  private int numberOf(long id) {
    Integer number = present.get(id);
    if (number == null) {
      throw Misuse.of("Job %d is unknown: it was never submitted, or it has left.", id);
    }
    return number;
  }

  private JobLabels labelsOf(BatchJob job, long arrival) {
    var request =
        new JobRequest(
            numberOf(job.account(), otherNames),
            numberOf(job.partition(), otherNames),
            numberOf(job.qos(), otherNames),
            job.nameHash(),
            0,
            job.parts());
    return JobLabels.ofTenant(numberOf(job.user(), users))
        .with(request)
        .with(columns.valuesOf(job.columns(), arrival));
  }

  private static int numberOf(String name, Map<String, Integer> numbers) {
    return numbers.computeIfAbsent(name, unused -> numbers.size());
  }
}
