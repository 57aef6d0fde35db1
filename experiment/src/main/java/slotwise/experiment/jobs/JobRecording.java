package slotwise.experiment.jobs;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.agent.Policy;
import slotwise.agent.network.NetworkPolicy;
import slotwise.env.Environment;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.JobSimulator;
import slotwise.env.cluster.Schedule;
import slotwise.eval.Contender;
import slotwise.eval.Episodes;
import slotwise.experiment.chart.Replay;

/** One policy's decisions in a scene, from running its evaluated episode again. */
final class JobRecording {
  static final int NO_JOB = -1;

  private static final int MOST_SLOTS_SHOWN = 10;
  private static final int MOST_HELD_FIRST = 3;
  private static final int MOST_MACHINES_NAMED = 4;

  /** The probability of placing the chosen job on one machine. */
  record Placement(int machine, float probability) {}

  /**
   * One decision, with the state that it was made in.
   *
   * @param slots the jobs on show, and {@link #NO_JOB} for an empty slot
   * @param fitting the jobs among them that could start now
   * @param blocked whether no job in any slot could, on show or not
   * @param held the long ones of those that could, if the policy moves on
   * @param holds how many jobs are held, whether on show or not
   * @param chances a network's probability of placing each job on show anywhere, and then that of
   *     moving on
   * @param placements the likeliest machines for the job placed, if there are several
   * @param job the job placed, or {@link #NO_JOB} if time moves on
   * @param forced whether the simulator placed it, since the policy may not move on
   */
  record Frame(
      long time,
      int waiting,
      List<Integer> slots,
      List<Integer> fitting,
      boolean blocked,
      List<Integer> held,
      int holds,
      List<Float> chances,
      List<Placement> placements,
      int job,
      boolean forced) {}

  private final JobScene scene;
  private final Contender<ClusterState> contender;
  private final Schedule evaluated;
  private final JobSimulator simulator;
  private final ClusterState state;
  private final List<Frame> frames = new ArrayList<>();
  private final BitSet placedEarlier = new BitSet();

  JobRecording(JobScene scene, Contender<ClusterState> contender, Schedule evaluated) {
    this.scene = scene;
    this.contender = contender;
    this.evaluated = evaluated;
    simulator = scene.testbed().cluster().newSimulator(scene.testbed().objective());
    state = simulator.state();
  }

  /** Returns false if the policy departs from its evaluated schedule. */
  boolean run() {
    Policy<ClusterState> policy = contender.policies().get();
    RandomGenerator random = Episodes.testRandom(scene.stretch().episode());
    simulator.reset(scene.jobs());
    policy.beginEpisode();
    while (!isOver() && frames.size() < Replay.MOST_FRAMES) {
      simulator.skipIdleTicks();
      int action = policy.choose(state, random);
      if (!agrees(effect(action))) {
        return false;
      }
      if (state.now() >= scene.firstTick()) {
        frames.add(stepAndRecord(action, policy));
      } else {
        if (effect(action) != Environment.MOVE_ON) {
          placedEarlier.set(jobOf(effect(action)));
        }
        simulator.step(action);
      }
    }
    return true;
  }

  Contender<ClusterState> contender() {
    return contender;
  }

  Schedule schedule() {
    return evaluated;
  }

  List<Frame> frames() {
    return frames;
  }

  boolean isOver() {
    return simulator.done() || state.now() > scene.lastTick();
  }

  boolean wasPlacedEarlier(int job) {
    return placedEarlier.get(job) || evaluated.start(job) < scene.firstTick();
  }

  /** What the simulator does with an action: it places a job for a policy that may not move on. */
  private int effect(int action) {
    if (state.places(action)) {
      return action;
    }
    return state.mayMoveOn() ? Environment.MOVE_ON : state.forcedAction();
  }

  private boolean agrees(int action) {
    if (action != Environment.MOVE_ON) {
      int job = jobOf(action);
      return evaluated.machine(job) == state.machineOf(action)
          && evaluated.start(job)
              == state.earliestStart(state.slotOf(action), state.machineOf(action));
    }
    return state.now() < scene.firstTick()
        || waitingJobs().allMatch(job -> evaluated.start(job) > state.now());
  }

  private Frame stepAndRecord(int action, Policy<ClusterState> policy) {
    int job = jobOf(effect(action));
    Map<Integer, Double> byAction =
        policy instanceof NetworkPolicy<?> network ? network.lastProbabilities() : Map.of();
    Map<Integer, Double> byJob = byJob(byAction);
    List<Integer> held = job == NO_JOB ? heldJobs() : List.of();
    List<Integer> slots = shownSlots(job, held, byJob);
    var frame =
        new Frame(
            state.now(),
            state.filledSlots() + state.backlog(),
            slots,
            filledSlots()
                .filter(slot -> slots.contains(state.rank(slot)) && state.fitsSomewhere(slot))
                .mapToObj(state::rank)
                .toList(),
            filledSlots().noneMatch(state::fitsSomewhere),
            held.stream().filter(slots::contains).toList(),
            held.size(),
            chances(slots, byJob),
            placements(job, byAction),
            job,
            job != NO_JOB && !state.places(action));
    simulator.step(action);
    return frame;
  }

  private List<Integer> heldJobs() {
    return filledSlots()
        .filter(slot -> scene.isLong(state.rank(slot)) && state.fitsSomewhere(slot))
        .map(state::rank)
        .sorted()
        .boxed()
        .toList();
  }

  /** An unmasked network may pick a job that does not fit, and so move on. */
  private Map<Integer, Double> byJob(Map<Integer, Double> byAction) {
    Map<Integer, Double> byJob = new TreeMap<>();
    byAction.forEach(
        (action, probability) ->
            byJob.merge(state.places(action) ? jobOf(action) : NO_JOB, probability, Double::sum));
    return byJob;
  }

  private static List<Float> chances(List<Integer> slots, Map<Integer, Double> byJob) {
    return byJob.isEmpty()
        ? List.of()
        : Stream.concat(slots.stream().filter(job -> job != NO_JOB), Stream.of(NO_JOB))
            .map(job -> Replay.rounded(byJob.getOrDefault(job, 0.0)))
            .toList();
  }

  private List<Placement> placements(int job, Map<Integer, Double> byAction) {
    return likeliestFirst(byAction)
        .filter(
            one -> state.machines() > 1 && state.places(one.getKey()) && jobOf(one.getKey()) == job)
        .limit(MOST_MACHINES_NAMED)
        .map(one -> new Placement(state.machineOf(one.getKey()), Replay.rounded(one.getValue())))
        .toList();
  }

  private static Stream<Map.Entry<Integer, Double>> likeliestFirst(Map<Integer, Double> chances) {
    return chances.entrySet().stream()
        .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed());
  }

  /** All the slots if they are few, or else the jobs that explain the decision and the oldest. */
  private List<Integer> shownSlots(int placed, List<Integer> held, Map<Integer, Double> byJob) {
    if (state.slots() <= MOST_SLOTS_SHOWN) {
      return IntStream.range(0, state.slots())
          .mapToObj(slot -> state.isFilled(slot) ? state.rank(slot) : NO_JOB)
          .toList();
    }
    Stream<Integer> chosen =
        Stream.of(
                Stream.of(placed),
                held.stream().limit(MOST_HELD_FIRST),
                likeliestFirst(byJob).filter(one -> one.getValue() > 0).map(Map.Entry::getKey),
                waitingJobs().sorted().boxed())
            .flatMap(Function.identity())
            .filter(job -> job != NO_JOB)
            .distinct()
            .limit(MOST_SLOTS_SHOWN)
            .sorted();
    return Stream.concat(chosen, Stream.generate(() -> NO_JOB)).limit(MOST_SLOTS_SHOWN).toList();
  }

  private int jobOf(int action) {
    return action == Environment.MOVE_ON ? NO_JOB : state.rank(state.slotOf(action));
  }

  private IntStream filledSlots() {
    return IntStream.range(0, state.filledSlots()).map(state::filledSlot);
  }

  private IntStream waitingJobs() {
    return filledSlots().map(state::rank);
  }
}
