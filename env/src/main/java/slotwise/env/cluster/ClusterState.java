package slotwise.env.cluster;

import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

/**
 * Everything that a rule or a network may know: the machines' commitments, the jobs in the slots
 * and the length of the backlog. It has no reference to the workload, so it cannot leak the future.
 * Speeds, sizes and run times are as the machines report them; whether a job fits is the truth.
 *
 * <p>In a log replay a job's duration is its user's estimate, the timeline is what the estimates
 * foretell, and the slots grow to hold the whole queue. {@link #log} has the rest.
 *
 * <p>A candidate action is a slot's job on a machine: see {@link #action}.
 */
public final class ClusterState {
  private static final int FIRST_LOG_SLOTS = 64;

  private final ClusterSpec spec;
  private final int resources;
  private final int horizon;
  private final Machine[] machines;
  private final RunTimes reportedTimes;
  private final RunTimes trueTimes;
  private final int[] capacity; // [machine][resource]
  private final boolean hasFilters;
  private final Timeline[] timelines;
  private final boolean listsPlacedJobs;
  private final PlacedJobs[] placed;
  private final @Nullable LogState log;
  private final FilledSlots filled;
  private int[] duration = new int[0]; // 0 marks an empty slot.
  private int[] demand = new int[0]; // [slot][resource]
  private long[] arrival = new long[0];
  private int[] rank = new int[0];
  private JobLabels[] labels = new JobLabels[0];
  // Room only shrinks within a tick, so a search can resume here.
  private int[] firstFit = new int[0];
  private long[] firstFitTick = new long[0];

  private int backlog;
  private long now;
  private long moment;
  private long lastArrival;
  private long idleSince; // From then on, a job waits beside an empty cluster.

  ClusterState(ClusterSpec spec, boolean listsPlacedJobs) {
    this.listsPlacedJobs = listsPlacedJobs || spec.replaysLog();
    this.spec = spec.reported();
    resources = spec.resources().size();
    horizon = spec.horizon();
    machines = this.spec.machines().toArray(Machine[]::new);
    Machine[] usable =
        IntStream.range(0, machines.length).mapToObj(spec::usable).toArray(Machine[]::new);
    reportedTimes = new RunTimes(machines);
    trueTimes = spec.misreport().isEmpty() ? reportedTimes : new RunTimes(usable);
    capacity =
        Stream.of(machines)
            .flatMap(machine -> machine.capacity().stream())
            .mapToInt(Integer::intValue)
            .toArray();
    hasFilters = Stream.of(machines).anyMatch(machine -> machine.constraints().hasFilters());
    timelines = Stream.of(usable).map(Timeline::new).toArray(Timeline[]::new);
    placed = Stream.of(usable).map(unused -> new PlacedJobs(resources)).toArray(PlacedJobs[]::new);
    filled = new FilledSlots(!spec.replaysLog());
    growTo(spec.replaysLog() ? FIRST_LOG_SLOTS : spec.slots());
    log = spec.replaysLog() ? new LogState(this) : null;
  }

  /** What only a log replay has. */
  public LogState log() {
    return Objects.requireNonNull(log, "This cluster does not replay a log");
  }

  public ClusterSpec spec() {
    return spec;
  }

  public int resources() {
    return resources;
  }

  public int machines() {
    return machines.length;
  }

  public Timeline timeline(int machine) {
    return timelines[machine];
  }

  public PlacedJobs placed(int machine) {
    if (!listsPlacedJobs) {
      throw new IllegalStateException("This simulator does not list placed jobs");
    }
    return placed[machine];
  }

  public double speed(int machine) {
    return machines[machine].speed();
  }

  public int capacity(int machine, int resource) {
    return capacity[machine * resources + resource];
  }

  /** The machine's reported size less what runs there now. */
  public int freeNow(int machine, int resource) {
    if (log != null) {
      return log.free()[resource];
    }
    Timeline timeline = timelines[machine];
    return capacity(machine, resource) - timeline.capacity(resource) + timeline.free(0, resource);
  }

  /**
   * The share of the machine that would stay free if the job started now, summed over resources.
   */
  public double roomLeft(int slot, int machine) {
    double room = 0;
    for (int r = 0; r < resources; r++) {
      room += (freeNow(machine, r) - demand(slot, r)) / (double) capacity(machine, r);
    }
    return room;
  }

  public int slots() {
    return duration.length;
  }

  public int filledSlots() {
    return filled.count();
  }

  /** The filled slots, in rising order unless a log is replayed. */
  public int filledSlot(int index) {
    return filled.get(index);
  }

  public boolean isFilled(int slot) {
    return duration[slot] > 0;
  }

  /** The job's duration at speed 1. */
  public int duration(int slot) {
    return duration[slot];
  }

  public int runTicks(int slot, int machine) {
    return reportedTimes.of(machine, duration[slot]);
  }

  public int demand(int slot, int resource) {
    return demand[slot * resources + resource];
  }

  public JobLabels labels(int slot) {
    return labels[slot];
  }

  /** Whether two jobs fit in the same places and run equally long there. */
  public boolean areAlike(int slot, int other) {
    if (duration[slot] != duration[other]) {
      return false;
    }
    for (int r = 0; r < resources; r++) {
      if (demand(slot, r) != demand(other, r)) {
        return false;
      }
    }
    return !hasFilters
        || (labels[slot].tags().equals(labels[other].tags())
            && labels[slot].needs().equals(labels[other].needs()));
  }

  public long arrival(int slot) {
    return arrival[slot];
  }

  /** The job's place in the order of arrival, which also separates jobs of one tick. */
  public int rank(int slot) {
    return rank[slot];
  }

  /** Waiting jobs that have no slot yet. */
  public int backlog() {
    return backlog;
  }

  public long now() {
    return now;
  }

  /** Changes whenever time moves or an episode begins. While it stays, room only shrinks. */
  public long moment() {
    return moment;
  }

  /** Counts from tick 0 until the first job arrives. */
  public long ticksSinceArrival() {
    return now - lastArrival;
  }

  /** False once a job has waited beside an empty cluster for the spec's patience. */
  public boolean mayMoveOn() {
    return filled.count() == 0
        || (log == null ? now - idleSince < spec.patience() : placed[0].size() > 0);
  }

  /** The action that places this slot's job on this machine, as early as it fits. */
  public int action(int slot, int machine) {
    return machine * duration.length + slot;
  }

  public int slotOf(int action) {
    return machines.length == 1 ? action : action % duration.length;
  }

  public int machineOf(int action) {
    return machines.length == 1 ? 0 : action / duration.length;
  }

  /** When the job could start and still end inside the horizon, or {@link Timeline#NEVER}. */
  public long earliestStart(int slot, int machine) {
    return earliestStart(slot, machine, horizon);
  }

  /** As {@link #earliestStart(int, int)}, for a start at most {@code maxDelay} ticks from now. */
  public long earliestStart(int slot, int machine, int maxDelay) {
    if (!isFilled(slot) || !admits(slot, machine)) {
      return Timeline.NEVER;
    }
    if (log != null) {
      return log.waiting().job(slot).mayFitIn(log.free()) ? now : Timeline.NEVER;
    }
    int ticks = trueTimes.of(machine, duration[slot]);
    long latestStart = now + Math.min(maxDelay, horizon - 1 - ticks);
    return timelines[machine].earliestStart(demand, slot * resources, ticks, latestStart);
  }

  public boolean fitsNow(int slot, int machine) {
    return timelines[machine].fits(0, demand, slot * resources)
        && earliestStart(slot, machine, 0) == now;
  }

  /** The lowest machine on which the job fits now, or {@link #machines()} if there is none. */
  public int firstFit(int slot) {
    int machine = firstFitTick[slot] == now ? firstFit[slot] : 0;
    while (machine < machines.length && !fitsNow(slot, machine)) {
      machine++;
    }
    firstFitTick[slot] = now;
    firstFit[slot] = machine;
    return machine;
  }

  public boolean fitsSomewhere(int slot) {
    return firstFit(slot) < machines.length;
  }

  /** Whether the job could start on the machine if that were empty. */
  public boolean fitsWhenEmpty(int slot, int machine) {
    Timeline timeline = timelines[machine];
    return timeline.fits(timeline.segments() - 1, demand, slot * resources)
        && admits(slot, machine)
        && trueTimes.of(machine, duration[slot]) < horizon;
  }

  private boolean admits(int slot, int machine) {
    return !hasFilters || machines[machine].constraints().admits(labels[slot]);
  }

  void reset() {
    for (Timeline timeline : timelines) {
      timeline.reset();
    }
    for (PlacedJobs jobs : placed) {
      jobs.clear();
    }
    Arrays.fill(duration, 0);
    filled.clear();
    backlog = 0;
    now = 0;
    moment++;
    lastArrival = 0;
    idleSince = 0;
  }

  void advanceTo(long time) {
    if (log != null) {
      log.pass((double) (time - now));
    }
    now = time;
    moment++;
    for (Timeline timeline : timelines) {
      timeline.advanceTo(time);
    }
  }

  /** Counts a job that arrives now. It is in the backlog until {@link #fillSlot} takes it. */
  void arrive() {
    if (filled.count() == 0) {
      idleSince = Math.max(idleSince, now);
    }
    lastArrival = now;
    backlog++;
  }

  /**
   * Sets what arrivals and placements would have, for a state that is described and not simulated.
   */
  void setQueue(int waiting, long lastArrivalTick, long idleSinceTick) {
    backlog = waiting;
    lastArrival = lastArrivalTick;
    idleSince = idleSinceTick;
  }

  /** Moves the head of the backlog, which is this job, into an empty slot. */
  void fillSlot(int slot, Jobset jobs, int job) {
    for (int r = 0; r < resources; r++) {
      demand[slot * resources + r] = jobs.demand(job, r);
    }
    occupy(slot, job, jobs.arrival(job), jobs.estimate(job), jobs.labels(job));
  }

  /** The same for a described job, whose demand is at {@code index} among {@code demands}. */
  void fillSlot(int slot, int index, long jobArrival, int jobDuration, int[] demands) {
    System.arraycopy(demands, index * resources, demand, slot * resources, resources);
    occupy(slot, index, jobArrival, jobDuration, JobLabels.NONE);
  }

  private void occupy(
      int slot, int jobRank, long jobArrival, int jobDuration, JobLabels jobLabels) {
    duration[slot] = jobDuration;
    arrival[slot] = jobArrival;
    rank[slot] = jobRank;
    labels[slot] = jobLabels;
    firstFit[slot] = 0;
    filled.add(slot);
    backlog--;
    if (log != null) {
      log.arrive(slot);
    }
  }

  /** The slot that a log's next job must take. */
  int spareSlot() {
    if (filled.count() == slots()) {
      growTo(2 * slots());
    }
    return filled.nextEmpty();
  }

  /** Commits the slot's job to a machine, empties the slot and returns the expected finish. */
  long place(int slot, int machine, long start) {
    long finish = start + trueTimes.of(machine, duration[slot]);
    if (listsPlacedJobs) {
      placed[machine].add(rank[slot], start, labels[slot], demand, slot * resources);
    }
    timelines[machine].reserve(demand, slot * resources, start, finish);
    idleSince = Math.max(idleSince, finish);
    filled.remove(slot);
    if (log != null) {
      log.start(slot);
    }
    duration[slot] = 0;
    return finish;
  }

  void finish(int machine, int jobRank) {
    if (log != null) {
      log.finish(jobRank);
    }
    if (listsPlacedJobs) {
      placed[machine].remove(jobRank);
    }
  }

  private void growTo(int slots) {

    labels = Arrays.copyOf(labels, slots);
    firstFit = Arrays.copyOf(firstFit, slots);
    firstFitTick = Arrays.copyOf(firstFitTick, slots);
    duration = Arrays.copyOf(duration, slots);
    demand = Arrays.copyOf(demand, slots * resources);
    arrival = Arrays.copyOf(arrival, slots);
    rank = Arrays.copyOf(rank, slots);
    filled.growTo(slots);
  }
}
