package slotwise.env.workload;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The jobs of one episode, in order of arrival. Immutable. */
public final class Jobset {
  /** Stands for the estimate of a job whose user gave none. */
  public static final int NO_ESTIMATE = 0;

  public static final Jobset EMPTY = new Builder("", 0).build();

  private final String id;
  private final int resources;
  private final long origin;
  private final long[] arrival;
  private final int[] duration;
  private final int[] estimate;
  private final int[] demand; // [job][resource]
  private final JobLabels[] labels;
  private final List<String> jobIds; // Empty where jobs go by their index.

  private Jobset(
      String id,
      int resources,
      long origin,
      long[] arrival,
      int[] duration,
      int[] estimate,
      int[] demand,
      JobLabels[] labels,
      List<String> jobIds) {
    this.id = id;
    this.resources = resources;
    this.origin = origin;
    this.arrival = arrival;
    this.duration = duration;
    this.estimate = estimate;
    this.demand = demand;
    this.labels = labels;
    this.jobIds = jobIds;
  }

  /** The harmonic mean of the durations, as the nearest power of two. Slowdown weighs jobs so. */
  public static int typicalDuration(List<Jobset> jobsets) {
    double urgency =
        jobsets.stream()
            .flatMapToInt(jobs -> Arrays.stream(jobs.duration))
            .mapToDouble(ticks -> 1.0 / ticks)
            .average()
            .orElse(1);
    return Integer.highestOneBit((int) (Math.sqrt(2) / urgency));
  }

  public String id() {
    return id;
  }

  public int size() {
    return arrival.length;
  }

  /** The ticks from the first arrival to the last, both included. */
  public long span() {
    return size() == 0 ? 0 : arrival[size() - 1] - arrival[0] + 1;
  }

  /** The time in the source that is tick 0 here. */
  public long origin() {
    return origin;
  }

  public String jobId(int job) {
    return jobIds.isEmpty() ? Integer.toString(job) : jobIds.get(job);
  }

  public long arrival(int job) {
    return arrival[job];
  }

  public int duration(int job) {
    return duration[job];
  }

  /**
   * The duration that schedulers are told: the true one, a log's estimate, or {@link #NO_ESTIMATE}.
   */
  public int estimate(int job) {
    return estimate[job];
  }

  public Jobset withId(String other) {
    return new Jobset(
        other, resources, origin, arrival, duration, estimate, demand, labels, jobIds);
  }

  /** The same jobs with other estimates. Takes ownership of the array. */
  public Jobset withEstimates(int[] estimates) {
    return new Jobset(id, resources, origin, arrival, duration, estimates, demand, labels, jobIds);
  }

  public int demand(int job, int resource) {
    return demand[job * resources + resource];
  }

  public JobLabels labels(int job) {
    return labels[job];
  }

  /** The jobs of all of them. */
  public static int count(List<Jobset> jobsets) {
    return jobsets.stream().mapToInt(Jobset::size).sum();
  }

  /** The further columns of jobsets that come from one source. */
  public static ColumnNames columnsOf(List<Jobset> jobsets) {
    return jobsets.stream().filter(jobs -> jobs.size() > 0).findFirst().orElse(EMPTY).columns();
  }

  /** The further columns that these jobs have. */
  public ColumnNames columns() {
    return (size() == 0 ? JobValues.NONE : labels[0].values()).names();
  }

  /**
   * The jobs in [from, to), at least one, with the clock set so that the first arrives at tick 1.
   */
  public Jobset slice(int from, int to) {
    long shift = arrival[from] - 1;
    return new Jobset(
        id,
        resources,
        origin + shift,
        Arrays.stream(arrival, from, to).map(time -> time - shift).toArray(),
        Arrays.copyOfRange(duration, from, to),
        Arrays.copyOfRange(estimate, from, to),
        Arrays.copyOfRange(demand, from * resources, to * resources),
        Arrays.copyOfRange(labels, from, to),
        jobIds.isEmpty() ? jobIds : jobIds.subList(from, to));
  }

  /** Collects jobs in order of arrival. Either all of them have an id, or none. */
  public static final class Builder {
    private final String id;
    private final int resources;
    private final List<String> jobIds = new ArrayList<>();
    private long[] arrival = new long[0];
    private int[] duration = new int[0];
    private int[] demand = new int[0];
    private JobLabels[] labels = new JobLabels[0];
    private int size;

    public Builder(String id, int resources) {
      this.id = id;
      this.resources = resources;
    }

    public void add(String jobId, long jobArrival, int jobDuration, int[] jobDemand) {
      add(jobArrival, jobDuration, jobDemand);
      jobIds.add(jobId);
    }

    public void add(long jobArrival, int jobDuration, int... jobDemand) {
      if (jobArrival < (size == 0 ? 0 : arrival[size - 1]) || jobDuration < 1) {
        throw new IllegalArgumentException(
            "Jobs need a positive duration, and arrivals that rise from 0");
      }
      if (size == arrival.length) {
        arrival = Arrays.copyOf(arrival, 2 * size + 32);
        duration = Arrays.copyOf(duration, arrival.length);
        demand = Arrays.copyOf(demand, arrival.length * resources);
        labels = Arrays.copyOf(labels, arrival.length);
      }
      arrival[size] = jobArrival;
      duration[size] = jobDuration;
      labels[size] = JobLabels.NONE;
      System.arraycopy(jobDemand, 0, demand, size++ * resources, resources);
    }

    public int size() {
      return size;
    }

    /** Labels a job that has been added. */
    public void label(int job, JobLabels jobLabels) {
      labels[job] = jobLabels;
    }

    public Jobset build() {
      int[] durations = Arrays.copyOf(duration, size);
      return new Jobset(
          id,
          resources,
          0,
          Arrays.copyOf(arrival, size),
          durations,
          durations,
          Arrays.copyOf(demand, size * resources),
          Arrays.copyOf(labels, size),
          List.copyOf(jobIds));
    }
  }
}
