package slotwise.agent.onnx;

import static slotwise.agent.onnx.VectorEpisode.object;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterLayout;
import slotwise.env.cluster.ClusterSimulator;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.ImageLayout;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Objective;
import slotwise.env.cluster.ScorerLayout;
import slotwise.env.cluster.Timeline;
import slotwise.env.cluster.Window;
import slotwise.env.workload.ColumnNames;
import slotwise.env.workload.JobLabels;
import slotwise.env.workload.Jobset;

/** Jobs that come faster than a small cluster can run them. Each state stands alone. */
final class TickEpisode implements VectorEpisode<ClusterState> {
  private static final int JOBS = 200;
  private static final int LONGEST = 15;

  private final ClusterSpec cluster;

  TickEpisode(ClusterLayout layout, Window window) {
    int resources = layout.resources().size();
    List<Machine> machines =
        List.of(
            new Machine(Collections.nCopies(resources, 10), 1),
            new Machine(Collections.nCopies(resources, 6), 2),
            new Machine(Collections.nCopies(resources, 16), 0.5));
    if (layout instanceof ImageLayout image) {
      machines = List.of(new Machine(image.capacity(), 1));
    } else if (layout instanceof ScorerLayout scorer && !scorer.severalMachines()) {
      machines = machines.subList(0, 1);
    }
    cluster =
        new ClusterSpec(
            layout.resources(),
            machines,
            window.slots(),
            window.backlog(),
            window.horizon(),
            window.patience());
  }

  @Override
  public Environment<ClusterState, ?> simulator() {
    var random = new Random(1);
    var names = new ColumnNames(List.of("weight", "deadline"));
    List<Integer> capacity = cluster.machines().get(0).capacity();
    var jobs = new Jobset.Builder("", capacity.size());
    for (int job = 0; job < JOBS; job++) {
      long arrival = job / cluster.machines().size();
      int longest = Math.min(cluster.horizon() - 1, random.nextInt(5) == 0 ? LONGEST : 3);
      int duration = 1 + random.nextInt(longest);
      jobs.add(
          arrival,
          duration,
          capacity.stream().mapToInt(units -> 1 + random.nextInt((units + 1) / 2)).toArray());
      jobs.label(job, JobLabels.NONE.with(VectorEpisode.columns(names, arrival, duration, random)));
    }
    var simulator = new ClusterSimulator(cluster, Objective.SLOWDOWN);
    simulator.reset(jobs.build());
    return simulator;
  }

  @Override
  public Object setup() {
    return object(
        "machines",
        cluster.machines().stream()
            .map(machine -> object("capacity", machine.capacity(), "speed", machine.speed()))
            .toList());
  }

  @Override
  public int stride() {
    return 3;
  }

  @Override
  public Object state(ClusterState state) {
    return object(
        "now", state.now(),
        "ticksSinceArrival", state.ticksSinceArrival(),
        "backlog", state.backlog(),
        "mayMoveOn", state.mayHold(),
        "jobs",
            IntStream.range(0, state.filledSlots())
                .mapToObj(index -> job(state, state.filledSlot(index)))
                .toList(),
        "free",
            IntStream.range(0, state.machines()).mapToObj(m -> free(state.timeline(m))).toList());
  }

  @Override
  public Object choice(ClusterState state, int action) {
    return action < 0 || !state.places(action)
        ? object()
        : object("slot", state.slotOf(action), "machine", state.machineOf(action));
  }

  private static Object job(ClusterState state, int slot) {
    return object(
        "slot", slot,
        "arrival", state.arrival(slot),
        "duration", state.duration(slot),
        "demand", IntStream.range(0, state.resources()).map(r -> state.demand(slot, r)).toArray(),
        "weight", state.weight(slot),
        "deadline", state.deadline(slot));
  }

  private Object free(Timeline timeline) {
    return IntStream.range(0, timeline.segments())
        .mapToObj(
            at ->
                object(
                    "from",
                    timeline.from(at),
                    "units",
                    IntStream.range(0, cluster.resources().size())
                        .map(r -> timeline.free(at, r))
                        .toArray()))
        .toList();
  }
}
