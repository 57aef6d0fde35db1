package slotwise.env.cluster;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.env.Environment;
import slotwise.env.workload.JobColumn;
import slotwise.env.workload.JobLabels;

/**
 * Everything that a rule or a network may know: the machines' commitments, the jobs in the slots
 * and the length of the backlog. It has no reference to the workload, so it cannot leak the future.
 * Speeds, sizes and run times are as the machines report them; whether a job fits is the truth.
 *
 * <p>The tick simulator and the log simulator both show this class, so a rule runs on either. In a
 * log a tick is a second, a job's duration is its user's estimate, the timeline is what the
 * estimates foretell, and the slots grow to hold the whole queue.
 *
 * <p>A candidate action is a slot's job on a machine: see {@link #action}.
 */
public abstract class ClusterState {
  private final int resources;
  private final Machine[] machines;
  private final int fastestMachine;
  private final RunTimes reportedTimes;
  private final int[] capacity; // [machine][resource]
  private final double[] total; // By resource.
  private final boolean hasEqualTotals;
  private final boolean hasFilters;
  private final Timeline[] timelines;
  private final boolean listsPlacedJobs;
  private final PlacedJobs[] placed;
  private final FilledSlots filled;
  private int[] duration = new int[0]; // 0 marks an empty slot.
  int[] demand = new int[0]; // [slot][resource]
  private long[] arrival = new long[0];
  private int[] rank = new int[0];
  private JobLabels[] labels = new JobLabels[0];
  // Room only shrinks within a moment, so a search can resume here.
  private int[] firstFit = new int[0];
  private long[] firstFitMoment = new long[0];

  private long now;
  private long moment;
  private long placements;
  private int lastMachine;
  long lastArrival;

  /** A state whose slots grow to hold every job that {@link #enqueue} is given. */
  protected ClusterState(Cluster cluster) {
    this(cluster, cluster.machines(), new FilledSlots(false), 64, true);
  }

  ClusterState(
      Cluster reported,
      List<Machine> usable,
      FilledSlots filled,
      int slots,
      boolean listsPlacedJobs) {
    this.listsPlacedJobs = listsPlacedJobs;
    this.filled = filled;
    resources = reported.resources().size();
    machines = reported.machines().toArray(Machine[]::new);
    fastestMachine =
        reported
            .machines()
            .indexOf(
                Collections.max(reported.machines(), Comparator.comparingDouble(Machine::speed)));
    reportedTimes = new RunTimes(machines);
    capacity =
        Stream.of(machines)
            .flatMap(machine -> machine.capacity().stream())
            .mapToInt(Integer::intValue)
            .toArray();
    total = IntStream.range(0, resources).mapToDouble(reported::totalCapacity).toArray();
    hasEqualTotals = Arrays.stream(total).allMatch(units -> units == total[0]);
    hasFilters = Stream.of(machines).anyMatch(machine -> machine.constraints().hasFilters());
    timelines = usable.stream().map(Timeline::new).toArray(Timeline[]::new);
    placed = usable.stream().map(unused -> new PlacedJobs(resources)).toArray(PlacedJobs[]::new);
    growTo(slots);
  }

  /** The machines as they report themselves, and the limits of the queue and the horizon. */
  public abstract ClusterSpec spec();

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

  /** The first of the machines that report the highest speed. */
  public int fastestMachine() {
    return fastestMachine;
  }

  public int capacity(int machine, int resource) {
    return capacity[machine * resources + resource];
  }

  public double meanCapacity(int resource) {
    return total[resource] / machines.length;
  }

  /** Units of a resource, as those of the first resource that are the same share of the cluster. */
  public double inCommonUnits(int units, int resource) {
    return hasEqualTotals ? units : units * total[0] / total[resource];
  }

  /** The machine's reported size less what runs there now. */
  public abstract int freeNow(int machine, int resource);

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

  /**
   * The job's number in a further column of its file, or NaN if that cell is empty.
   *
   * @throws slotwise.env.InputException if the jobs have no such column of numbers
   */
  public double value(int slot, JobColumn column) {
    return labels[slot].values().get(column);
  }

  /** How much the job counts beside others. It is 1 unless the job has a weight. */
  public double weight(int slot) {
    return labels[slot].values().weight();
  }

  /** The time by which the job should have finished, or infinity if it has no deadline. */
  public double deadline(int slot) {
    return (double) arrival[slot] + labels[slot].values().timeAllowed();
  }

  /**
   * How many more ticks the job can wait, and still finish on this machine by its deadline. It is
   * negative once that is too late.
   */
  public double slack(int slot, int machine) {
    return deadline(slot) - (double) now - runTicks(slot, machine);
  }

  /** The ticks since the job arrived. */
  public long waited(int slot) {
    return now - arrival[slot];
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

  /** Whether they are also alike in all further columns. */
  public boolean areAlike(int slot, int other, boolean byColumns) {
    return areAlike(slot, other)
        && (!byColumns || labels[slot].values().equals(labels[other].values()));
  }

  public long arrival(int slot) {
    return arrival[slot];
  }

  /** The job's place in the order of arrival, which also separates jobs of one tick. */
  public int rank(int slot) {
    return rank[slot];
  }

  /** Waiting jobs that have no slot yet. */
  public abstract int backlog();

  public long now() {
    return now;
  }

  /**
   * Changes whenever time moves, room is freed or an episode begins. Until then, room only shrinks.
   */
  public long moment() {
    return moment;
  }

  /** Counts the jobs that this state has ever placed. */
  public long placements() {
    return placements;
  }

  /** Where the last of them went. */
  public int lastMachine() {
    return lastMachine;
  }

  /** Counts from tick 0 until the first job arrives. */
  public long ticksSinceArrival() {
    return now - lastArrival;
  }

  /** False once a job has waited beside an empty cluster for the spec's patience. */
  public abstract boolean mayMoveOn();

  /**
   * Whether a learned policy may move on: also false while a job fits that has been held too long.
   */
  public boolean mayHold() {
    return mayMoveOn();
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

  /** Whether the action places a job. Any other action asks to move on. */
  public boolean places(int action) {
    return action != Environment.MOVE_ON
        && earliestStart(slotOf(action), machineOf(action)) != Timeline.NEVER;
  }

  /**
   * The first action that places a job. It is taken for a policy that may not move on but tries.
   */
  public int forcedAction() {
    for (int action = 0; action < slots() * machines(); action++) {
      if (places(action)) {
        return action;
      }
    }
    throw new IllegalStateException("No waiting job fits a machine");
  }

  /** When the job could start and still end inside the horizon, or {@link Timeline#NEVER}. */
  public long earliestStart(int slot, int machine) {
    return earliestStart(slot, machine, Integer.MAX_VALUE);
  }

  /** As {@link #earliestStart(int, int)}, for a start at most {@code maxDelay} ticks from now. */
  public abstract long earliestStart(int slot, int machine, int maxDelay);

  public boolean fitsNow(int slot, int machine) {
    return timelines[machine].fits(0, demand, slot * resources)
        && earliestStart(slot, machine, 0) == now;
  }

  /** The lowest machine on which the job fits now, or {@link #machines()} if there is none. */
  public int firstFit(int slot) {
    int machine = firstFitMoment[slot] == moment ? firstFit[slot] : 0;
    while (machine < machines.length && !fitsNow(slot, machine)) {
      machine++;
    }
    firstFitMoment[slot] = moment;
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
        && admits(slot, machine);
  }

  boolean admits(int slot, int machine) {
    return !hasFilters || machines[machine].constraints().admits(labels[slot]);
  }

  protected void clear() {
    for (Timeline timeline : timelines) {
      timeline.reset();
    }
    for (PlacedJobs jobs : placed) {
      jobs.clear();
    }
    Arrays.fill(duration, 0);
    filled.clear();
    now = 0;
    moment++;
    lastArrival = 0;
  }

  protected void advanceTo(long time) {
    now = time;
    moment++;
    for (Timeline timeline : timelines) {
      timeline.advanceTo(time);
    }
  }

  /** Gives a slot to a job that arrives now, and returns it. */
  protected int enqueue(int jobRank, int jobDuration, int[] jobDemand, JobLabels jobLabels) {
    if (filled.count() == slots()) {
      growTo(2 * slots());
    }
    int slot = filled.nextEmpty();
    fillSlot(slot, jobRank, now, jobDuration, jobDemand, jobLabels);
    lastArrival = now;
    return slot;
  }

  void fillSlot(
      int slot,
      int jobRank,
      long jobArrival,
      int jobDuration,
      int[] jobDemand,
      JobLabels jobLabels) {
    for (int r = 0; r < resources; r++) {
      demand[slot * resources + r] = jobDemand[r];
    }
    duration[slot] = jobDuration;
    arrival[slot] = jobArrival;
    rank[slot] = jobRank;
    labels[slot] = jobLabels;
    firstFit[slot] = 0;
    filled.add(slot);
  }

  /** Commits the slot's job to a machine, and empties the slot. */
  void commit(int slot, int machine, long start, long finish) {
    addPlaced(machine, rank[slot], start, labels[slot], demand, slot * resources);
    reserve(machine, demand, slot * resources, start, finish);
    vacate(slot, machine);
  }

  /** Lists a job among a machine's placed jobs. */
  protected void addPlaced(
      int machine, int jobRank, long start, JobLabels jobLabels, int[] demands, int offset) {
    if (listsPlacedJobs) {
      placed[machine].add(jobRank, start, jobLabels, demands, offset);
    }
  }

  /** Puts a job on a machine's timeline. */
  protected void reserve(int machine, int[] demands, int offset, long start, long finish) {
    if (finish > now) {
      timelines[machine].reserve(demands, offset, Math.max(start, now), finish);
    }
  }

  /** Empties the slot of a job that has been placed on a machine. */
  protected void vacate(int slot, int machine) {
    filled.remove(slot);
    placements++;
    lastMachine = machine;
    duration[slot] = 0;
  }

  /** Gives back what a job that ends now had reserved until its expected finish. */
  protected void release(int machine, int[] jobDemand, long expectedFinish) {
    timelines[machine].release(jobDemand, expectedFinish);
    moment++;
  }

  protected void removePlaced(int machine, int jobRank) {
    if (listsPlacedJobs) {
      placed[machine].remove(jobRank);
    }
  }

  private void growTo(int slots) {
    labels = Arrays.copyOf(labels, slots);
    firstFit = Arrays.copyOf(firstFit, slots);
    firstFitMoment = Arrays.copyOf(firstFitMoment, slots);
    duration = Arrays.copyOf(duration, slots);
    demand = Arrays.copyOf(demand, slots * resources);
    arrival = Arrays.copyOf(arrival, slots);
    rank = Arrays.copyOf(rank, slots);
    filled.growTo(slots);
  }
}
