package slotwise.agent.slurm;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import slotwise.env.hpc.HpcCluster;
import slotwise.env.hpc.LogState;

/**
 * Builds a {@link LogState} from known jobs. It is one pool, which grows if the jobs have held more
 * than it has, as they may where nodes are shared or have since been removed.
 */
final class PoolCopy {
  private static final int DAY = 86_400;

  /** In the order in which they happen within a second. */
  private enum Kind {
    END,
    ARRIVAL,
    START
  }

  private record Event(long time, Kind kind, int job) {}

  private static final Comparator<Event> IN_ORDER =
      Comparator.comparingLong(Event::time).thenComparing(Event::kind);

  private HpcCluster pool;
  private LogState state;

  PoolCopy(HpcCluster cluster) {
    pool = new HpcCluster(cluster.resources(), cluster.capacity());
    state = new LogState(pool);
  }

  /** Sorts the jobs by arrival, so that a job's place in the list is its number in the state. */
  LogState of(List<KnownJob> jobs, long now) {
    jobs.sort(Comparator.comparingLong(KnownJob::arrival).thenComparingLong(KnownJob::id));
    List<Event> events = eventsOf(jobs);
    growFor(jobs, events);
    // A policy may count the hours of the day from second 0.
    long origin = Math.floorDiv(jobs.get(0).arrival(), DAY) * DAY;
    state.reset(origin);
    for (Event event : events) {
      state.advanceTo(event.time - origin);
      KnownJob job = jobs.get(event.job);
      switch (event.kind) {
        case ARRIVAL -> state.submit(job.limit(), job.demand(), job.labels());
        case START -> state.start(event.job);
        case END -> state.finish(event.job);
      }
    }
    state.advanceTo(Math.max(state.now(), now - origin));
    return state;
  }

  private static List<Event> eventsOf(List<KnownJob> jobs) {
    List<Event> events = new ArrayList<>();
    for (int i = 0; i < jobs.size(); i++) {
      KnownJob job = jobs.get(i);
      events.add(new Event(job.arrival(), Kind.ARRIVAL, i));
      if (!job.waits()) {
        events.add(new Event(job.start(), Kind.START, i));
      }
      if (job.hasEnded()) {
        events.add(new Event(job.end(), Kind.END, i));
      }
    }
    events.sort(IN_ORDER);
    return events;
  }

  private void growFor(List<KnownJob> jobs, List<Event> events) {
    List<Integer> capacity = new ArrayList<>();
    for (int r = 0; r < pool.capacity().size(); r++) {
      long most = pool.capacity().get(r);
      long held = 0;
      for (Event event : events) {
        int demand = jobs.get(event.job).demand()[r];
        held += event.kind == Kind.START ? demand : event.kind == Kind.END ? -demand : 0;
        most = Math.max(most, held);
      }
      capacity.add(Math.toIntExact(most));
    }
    if (!capacity.equals(pool.capacity())) {
      pool = new HpcCluster(pool.resources(), capacity);
      state = new LogState(pool);
    }
  }
}
