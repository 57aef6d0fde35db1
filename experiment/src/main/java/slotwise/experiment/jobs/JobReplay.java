package slotwise.experiment.jobs;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.env.cluster.Cluster;
import slotwise.env.cluster.Schedule;
import slotwise.env.workload.Jobset;
import slotwise.experiment.chart.Busiest;
import slotwise.experiment.chart.FeaturedPolicies;
import slotwise.experiment.chart.Replay;
import slotwise.experiment.jobs.JobRecording.Frame;

/**
 * What jobs.js reads. Jobs go by their index in the jobset, and times by the simulator's clock.
 *
 * @param origin the workload's own time at tick 0
 * @param machines those that are drawn, of {@code allMachines}
 * @param moments see {@link Replay#moments}
 */
record JobReplay(
    boolean log,
    long origin,
    long ticksInView,
    float longAbove,
    String cost,
    List<String> resources,
    int allMachines,
    List<DrawnMachine> machines,
    Map<Integer, Job> jobs,
    NavigableSet<Long> moments,
    List<Side> sides) {
  private static final int MOST_IMAGES = 16;
  private static final int MOST_EARLIER_JOBS = 500;

  record DrawnMachine(int index, List<Integer> capacity, double speed) {}

  /** The estimate is the duration, except in a log: there it is what the user asked for, or 0. */
  record Job(
      String id, long arrival, int duration, int estimate, List<Integer> demand, String needs) {}

  /** A run is in the picture from the frame {@code placedAt}, which is -1 before the scene. */
  record Run(int machine, long start, long finish, int placedAt) {}

  /**
   * One policy's part.
   *
   * @param cut whether it stops before the scene's end
   * @param undrawn how many small jobs from before the scene are left out of its pictures
   * @param costs at each moment, what all jobs have cost since the scene began
   */
  record Side(
      String name,
      String settings,
      boolean cut,
      int undrawn,
      List<Float> costs,
      List<Frame> frames,
      Map<Integer, Run> runs) {}

  static JobReplay of(JobScene scene, List<JobRecording> recordings, FeaturedPolicies featured) {
    Cluster cluster = scene.testbed().cluster();
    List<Integer> machines = busiestMachines(cluster, recordings.get(0));
    Set<Integer> mentioned =
        recordings.stream()
            .flatMap(recording -> recording.frames().stream())
            .flatMap(frame -> frame.slots().stream())
            .filter(job -> job != JobRecording.NO_JOB)
            .collect(Collectors.toSet());
    NavigableSet<Long> moments =
        Replay.moments(
            recordings.stream().flatMap(one -> one.frames().stream()).map(Frame::time),
            recordings.stream().mapToLong(one -> scene.end(one.schedule())).max().orElseThrow());
    List<Side> sides =
        recordings.stream()
            .map(recording -> side(scene, recording, machines, mentioned, moments, featured))
            .toList();
    Map<Integer, Job> jobs = new TreeMap<>();
    sides.forEach(side -> side.runs().keySet().forEach(job -> jobs.put(job, job(scene, job))));
    return new JobReplay(
        scene.view().inSeconds(),
        scene.jobs().origin(),
        scene.ticksInView(),
        (float) scene.longAbove(),
        scene.testbed().objective().inWords(),
        cluster.resources(),
        cluster.machines().size(),
        machines.stream()
            .map(
                index ->
                    new DrawnMachine(
                        index,
                        cluster.machines().get(index).capacity(),
                        cluster.machines().get(index).speed()))
            .toList(),
        jobs,
        moments,
        sides);
  }

  /** As many as there is room for, of those on which the lead places the most jobs. */
  private static List<Integer> busiestMachines(Cluster cluster, JobRecording lead) {
    int[] placed = new int[cluster.machines().size()];
    lead.frames().stream()
        .filter(frame -> frame.job() != JobRecording.NO_JOB)
        .forEach(frame -> placed[lead.schedule().machine(frame.job())]++);
    return Busiest.of(placed, Math.max(1, MOST_IMAGES / cluster.resources().size()));
  }

  private static Side side(
      JobScene scene,
      JobRecording recording,
      List<Integer> machines,
      Set<Integer> mentioned,
      NavigableSet<Long> moments,
      FeaturedPolicies featured) {
    Schedule schedule = recording.schedule();
    List<Frame> frames = recording.frames();
    List<Integer> earlier =
        IntStream.range(0, scene.stretch().from())
            .filter(
                job ->
                    recording.wasPlacedEarlier(job)
                        && schedule.finish(job) > scene.firstTick()
                        && machines.contains(schedule.machine(job))
                        && !mentioned.contains(job))
            .boxed()
            .sorted(Comparator.comparingInt(job -> -scene.jobs().demand(job, 0)))
            .toList();
    Map<Integer, Integer> placedAt = new HashMap<>();
    IntStream.range(0, frames.size())
        .forEach(frame -> placedAt.put(frames.get(frame).job(), frame));
    Map<Integer, Run> runs = new TreeMap<>();
    Stream.concat(mentioned.stream(), earlier.stream().limit(MOST_EARLIER_JOBS))
        .forEach(
            job ->
                runs.put(
                    job,
                    new Run(
                        schedule.machine(job),
                        schedule.start(job),
                        schedule.finish(job),
                        recording.wasPlacedEarlier(job)
                            ? -1
                            : placedAt.getOrDefault(job, frames.size()))));
    return new Side(
        featured.shown(recording.contender().name()),
        recording.contender().settings(),
        !recording.isOver(),
        Math.max(0, earlier.size() - MOST_EARLIER_JOBS),
        scene.costs(schedule, moments),
        frames,
        runs);
  }

  private static Job job(JobScene scene, int job) {
    Jobset jobs = scene.jobs();
    List<Integer> resources =
        IntStream.range(0, scene.testbed().cluster().resources().size()).boxed().toList();
    return new Job(
        jobs.jobId(job),
        jobs.arrival(job),
        jobs.duration(job),
        jobs.estimate(job),
        resources.stream().map(resource -> jobs.demand(job, resource)).toList(),
        resources.stream()
            .map(resource -> scene.experiment().amount(resource, jobs.demand(job, resource)))
            .collect(Collectors.joining(", ")));
  }
}
