package slotwise.env.cluster;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.JobValues;

/**
 * Builds a {@link ClusterState} from what another simulator says about its cluster. Between
 * descriptions it remembers what our own simulator would: which slot each job sits in and since
 * when, the last arrival, and when the cluster fell empty.
 */
public final class ClusterDescription {
  /** What lasts from one description to the next. Saved histories store the component names. */
  public record Memory(long now, long lastArrival, long busyUntil, List<Slotted> slotted) {}

  /** A job that has been in a slot since some tick. */
  public record Slotted(long id, int slot, long since) {}

  private final ClusterSpec spec;
  private final int resources;
  private final TickState state;

  // The oldest waiting jobs, in order of arrival. The others only count towards the backlog.
  private final long[] ids;
  private final long[] arrivals;
  private final int[] durations;
  private final int[][] demands;
  private final JobLabels[] labels;
  private final int[] slots;
  private int waiting;
  private long newestArrival;

  private final long[] idsBefore;
  private final int[] slotsBefore;
  private final long[] slottedAt; // By slot.
  private int slottedBefore;
  private long lastArrival;
  private long busyUntil;

  public ClusterDescription(ClusterSpec spec) {
    this.spec = spec;
    resources = spec.resources().size();
    state = new TickState(spec, false);
    ids = new long[spec.slots()];
    arrivals = new long[spec.slots()];
    durations = new int[spec.slots()];
    demands = new int[spec.slots()][resources];
    labels = new JobLabels[spec.slots()];
    slots = new int[spec.slots()];
    idsBefore = new long[spec.slots()];
    slotsBefore = new int[spec.slots()];
    slottedAt = new long[spec.slots()];
  }

  /** Goes on from another description of this cluster. */
  public ClusterDescription(ClusterSpec spec, Memory memory) {
    this(spec);
    state.advanceTo(memory.now);
    lastArrival = memory.lastArrival;
    busyUntil = memory.busyUntil;
    for (Slotted job : memory.slotted) {
      idsBefore[slottedBefore] = job.id;
      slotsBefore[slottedBefore++] = job.slot;
      slottedAt[job.slot] = job.since;
    }
  }

  public Memory memory() {
    return new Memory(
        state.now(),
        lastArrival,
        busyUntil,
        IntStream.range(0, slottedBefore)
            .mapToObj(at -> new Slotted(idsBefore[at], slotsBefore[at], slottedAt[slotsBefore[at]]))
            .toList());
  }

  public void begin(long now) {
    require(now >= state.now(), "time must start at 0 or later, and never run backwards");
    state.reset();
    state.advanceTo(now);
    busyUntil = Math.min(busyUntil, now);
    waiting = 0;
    newestArrival = 0;
  }

  /** A job that is still running after its finish time is expected to end at the next tick. */
  public void commit(int machine, long start, long finish, int[] demand) {
    checkDemand(demand);
    require(machine >= 0 && machine < state.machines(), "there is no such machine");
    long from = Math.max(start, state.now());
    long to = Math.min(Math.max(finish, from + 1), state.now() + spec.horizon());
    if (from < to) {
      Timeline timeline = state.timeline(machine);
      for (int r = 0; r < resources; r++) {
        require(
            demand[r] <= timeline.capacity(r), "a committed job exceeds its machine's capacity");
      }
      timeline.reserve(demand, 0, from, to);
      timeline.forgiveOverbooking(); // An overrun may reach into another job's reservation.
      busyUntil = Math.max(busyUntil, to);
    }
  }

  public void enqueue(long id, long arrival, int duration, int[] demand, JobValues values) {
    checkDemand(demand);
    require(
        arrival >= newestArrival && arrival <= state.now(),
        "waiting jobs must come in order of arrival, and none from the future");
    require(duration > 0, "a duration must be at least one tick");
    newestArrival = arrival;
    if (waiting < ids.length) {
      ids[waiting] = id;
      arrivals[waiting] = arrival;
      durations[waiting] = duration;
      labels[waiting] = JobLabels.NONE.with(values);
      System.arraycopy(demand, 0, demands[waiting], 0, resources);
    }
    waiting++;
  }

  /** Ends the description. The state is valid until the next one begins. */
  public ClusterState finish() {
    lastArrival = Math.max(lastArrival, newestArrival);
    state.setQueue(waiting, lastArrival, Math.max(busyUntil, arrivals[0]));
    int slotted = Math.min(waiting, ids.length);
    keepSlots(slotted);
    for (int job = 0, slot = 0; job < slotted; job++) {
      if (slots[job] < 0) {
        while (state.isFilled(slot)) {
          slot++;
        }
        fill(job, slot);
        slottedAt[slot] = state.now();
        checkRunnable(job);
      }
    }
    System.arraycopy(ids, 0, idsBefore, 0, slotted);
    System.arraycopy(slots, 0, slotsBefore, 0, slotted);
    slottedBefore = slotted;
    return state;
  }

  /** Notes that a slot's job has been placed, and returns its id. */
  public long place(int slot, int machine, long start) {
    busyUntil = Math.max(busyUntil, start + state.runTicks(slot, machine));
    return ids[state.rank(slot)];
  }

  /** Both lists are in order of arrival, so one pass finds the jobs that they share. */
  private void keepSlots(int slotted) {
    int searchFrom = 0;
    for (int job = 0; job < slotted; job++) {
      slots[job] = -1;
      for (int before = searchFrom; before < slottedBefore && slots[job] < 0; before++) {
        if (idsBefore[before] == ids[job]) {
          fill(job, slotsBefore[before]);
          state.setSlottedAt(slots[job], slottedAt[slots[job]]);
          searchFrom = before + 1;
        }
      }
    }
  }

  private void fill(int job, int slot) {
    slots[job] = slot;
    state.fillSlot(slot, job, arrivals[job], durations[job], demands[job], labels[job]);
  }

  private void checkRunnable(int job) {
    Optional<String> reason = spec.whyUnrunnable(durations[job], demands[job], JobLabels.NONE);
    if (reason.isPresent()) {
      throw new IllegalArgumentException("Job " + ids[job] + " can never run: " + reason.get());
    }
  }

  private void checkDemand(int[] demand) {
    require(
        demand.length == resources, "a demand needs one number for each of the policy's resources");
    for (int units : demand) {
      require(units >= 0, "a demand cannot be negative");
    }
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new IllegalArgumentException("Bad description: " + problem + ".");
    }
  }
}
