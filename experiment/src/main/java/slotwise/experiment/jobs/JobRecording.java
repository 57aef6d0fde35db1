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
  private static final int MOST_CHANCES = 16;
  private static final double LEAST_CHANCE = 0.0005;

  /** The probability of placing a job on a machine, or of moving on if there is no job. */
  record Chance(int job, int machine, float probability) {}

  /**
   * One decision, with the state that it was made in.
   *
   * @param cost the episode's total once the decision has taken effect
   * @param slots the jobs on show, and {@link #NO_JOB} for an empty slot
   * @param fitting the jobs among them that could start now
   * @param held the long ones of those, if the policy moves on
   * @param job the job placed, or {@link #NO_JOB} if time moves on
   * @param forced whether the simulator placed it, since the policy may not move on
   */
  record Frame(
      long time,
      float cost,
      int waiting,
      List<Integer> slots,
      List<Integer> fitting,
      List<Integer> held,
      List<Chance> chances,
      int job,
      boolean forced) {}

  private final JobScene scene;
  private final Contender<ClusterState> contender;
  private final Schedule evaluated;
  private final JobSimulator simulator;
  private final ClusterState state;
  private final List<Frame> frames = new ArrayList<>();
  private final BitSet placedEarlier = new BitSet();
  private double cost;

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
      if (!agrees(action)) {
        return false;
      }
      if (state.now() >= scene.firstTick()) {
        frames.add(stepAndRecord(action, policy));
      } else {
        if (state.places(action)) {
          placedEarlier.set(jobOf(action));
        }
        cost -= simulator.step(action);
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

  private boolean agrees(int action) {
    if (state.places(action)) {
      int job = jobOf(action);
      return evaluated.machine(job) == state.machineOf(action)
          && evaluated.start(job)
              == state.earliestStart(state.slotOf(action), state.machineOf(action));
    }
    return state.now() < scene.firstTick()
        || !state.mayMoveOn()
        || waitingJobs().allMatch(job -> evaluated.start(job) > state.now());
  }

  private Frame stepAndRecord(int action, Policy<ClusterState> policy) {
    long time = state.now();
    int waiting = state.filledSlots() + state.backlog();
    boolean forced = !state.places(action) && !state.mayMoveOn();
    int job = state.places(action) ? jobOf(action) : forced ? jobOf(state.forcedAction()) : NO_JOB;
    List<Chance> chances =
        policy instanceof NetworkPolicy<?> network ? chances(network) : List.of();
    List<Integer> held = job == NO_JOB ? heldJobs() : List.of();
    List<Integer> slots = shownSlots(job, held, chances);
    List<Integer> fitting =
        filledSlots()
            .filter(slot -> slots.contains(state.rank(slot)) && state.fitsSomewhere(slot))
            .mapToObj(state::rank)
            .toList();
    cost -= simulator.step(action);
    return new Frame(
        time,
        (float) cost,
        waiting,
        slots,
        fitting,
        held.stream().filter(slots::contains).toList(),
        chances,
        job,
        forced);
  }

  private List<Integer> heldJobs() {
    return filledSlots()
        .filter(slot -> scene.isLong(state.rank(slot)) && state.fitsSomewhere(slot))
        .map(state::rank)
        .sorted()
        .boxed()
        .toList();
  }

  /** The likeliest first. An unmasked network may pick a job that does not fit, and so move on. */
  private List<Chance> chances(NetworkPolicy<?> network) {
    Map<Integer, Double> byEffect = new TreeMap<>();
    network
        .lastProbabilities()
        .forEach(
            (action, probability) ->
                byEffect.merge(
                    state.places(action) ? action : Environment.MOVE_ON, probability, Double::sum));
    return byEffect.entrySet().stream()
        .filter(entry -> entry.getValue() >= LEAST_CHANCE)
        .sorted(Map.Entry.<Integer, Double>comparingByValue().reversed())
        .limit(MOST_CHANCES)
        .map(entry -> chance(entry.getKey(), Replay.rounded(entry.getValue())))
        .toList();
  }

  private Chance chance(int action, float probability) {
    return action == Environment.MOVE_ON
        ? new Chance(NO_JOB, 0, probability)
        : new Chance(jobOf(action), state.machineOf(action), probability);
  }

  /** All the slots if they are few, or else the jobs that explain the decision and the oldest. */
  private List<Integer> shownSlots(int placed, List<Integer> held, List<Chance> chances) {
    if (state.slots() <= MOST_SLOTS_SHOWN) {
      return IntStream.range(0, state.slots())
          .mapToObj(slot -> state.isFilled(slot) ? state.rank(slot) : NO_JOB)
          .toList();
    }
    Stream<Integer> chosen =
        Stream.of(
                Stream.of(placed),
                held.stream().limit(MOST_HELD_FIRST),
                chances.stream().map(Chance::job),
                waitingJobs().sorted().boxed())
            .flatMap(Function.identity())
            .filter(job -> job != NO_JOB)
            .distinct()
            .limit(MOST_SLOTS_SHOWN)
            .sorted();
    return Stream.concat(chosen, Stream.generate(() -> NO_JOB)).limit(MOST_SLOTS_SHOWN).toList();
  }

  private int jobOf(int action) {
    return state.rank(state.slotOf(action));
  }

  private IntStream filledSlots() {
    return IntStream.range(0, state.filledSlots()).map(state::filledSlot);
  }

  private IntStream waitingJobs() {
    return filledSlots().map(state::rank);
  }
}
