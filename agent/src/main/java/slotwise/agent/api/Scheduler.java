package slotwise.agent.api;

import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import slotwise.agent.Policy;
import slotwise.agent.file.PolicyFile;
import slotwise.agent.file.Pretrained;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.Environment;
import slotwise.env.InputException;
import slotwise.env.cluster.ClusterDescription;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.ClusterState;
import slotwise.env.cluster.Machine;
import slotwise.env.cluster.Timeline;
import slotwise.env.cluster.Window;

/**
 * Runs a saved policy for a simulated cluster inside another simulator. Other policies have a
 * {@link LogScheduler} or a {@link PipelineScheduler}. For each decision, describe the cluster
 * afresh:
 *
 * <pre>{@code
 * scheduler.at(now);
 * scheduler.committed(machine, start, finish, cpu, memory); // Each running or reserved job.
 * scheduler.waiting(id, arrival, duration, cpu, memory);    // Each waiting job, oldest first.
 * if (scheduler.decide() instanceof Decision.Start start) { ... }
 * }</pre>
 *
 * <p>Times are whole ticks. An instance serves one simulation on one thread. A description that
 * cannot be true gets an {@link IllegalArgumentException}.
 */
public final class Scheduler {
  private static final Decision MOVE_ON = new Decision.MoveOn();

  private final Policy<ClusterState> policy;
  private final ClusterSpec cluster;
  private final HistoryFile historyFile;
  private final ColumnMaps columnMaps = new ColumnMaps();
  private RandomGenerator random;
  private ClusterDescription description;
  private boolean describing;

  /** Runs a policy on these machines, with the slots and horizon that it was trained with. */
  public Scheduler(SavedPolicy policy, List<Machine> machines, long seed) {
    this(policy, asTrained(policy, machines), new Draws(seed));
  }

  /**
   * Gives full control, over the number of slots for one.
   *
   * @param random supplies one {@code nextFloat()} for each choice of a policy that samples
   * @throws InputException if the policy does not suit the cluster
   */
  public Scheduler(SavedPolicy policy, ClusterSpec cluster, RandomGenerator random) {
    Misuse.checkKind(policy, Scheduler.class);
    Optional<String> reason = policy.clusterLayout().whyUnsuited(cluster);
    if (reason.isPresent()) {
      throw new InputException("The policy does not suit this cluster: " + reason.get() + ".");
    }
    int resources = cluster.resources().size();
    if (cluster.machines().isEmpty()
        || !cluster.machines().stream()
            .allMatch(
                machine ->
                    machine.capacity().size() == resources
                        && Collections.min(machine.capacity()) > 0
                        && machine.speed() > 0)) {
      throw new InputException(
          "Each machine needs a positive speed and a positive capacity of "
              + cluster.resources()
              + ".");
    }
    this.policy = policy.policies().get();
    this.random = random;
    this.cluster = cluster;
    historyFile =
        new HistoryFile(
            cluster.slots(), cluster.machines().stream().map(Machine::capacity).toList());
    description = new ClusterDescription(cluster);
  }

  /**
   * Loads a policy for these machines, with the slots and horizon that it was trained with.
   *
   * @throws InputException if the file is not a sound policy, or does not suit the machines
   */
  public static Scheduler load(Path policyFile, List<Machine> machines, long seed) {
    return new Scheduler(PolicyFile.read(policyFile), machines, seed);
  }

  /** The same for a file's path, or the name of a pretrained policy such as {@code deeprm}. */
  public static Scheduler load(String policy, List<Machine> machines, long seed) {
    return new Scheduler(Pretrained.orFile(policy), machines, seed);
  }

  private static ClusterSpec asTrained(SavedPolicy policy, List<Machine> machines) {
    Misuse.checkKind(policy, Scheduler.class);
    List<String> resources = policy.clusterLayout().resources();
    Window window = policy.window().orElseThrow();
    return new ClusterSpec(
        resources, machines, window.slots(), window.backlog(), window.horizon(), window.patience());
  }

  /**
   * Starts a description: at this tick the cluster and the queue are empty, until told otherwise.
   */
  public void at(long now) {
    description.begin(now);
    describing = true;
  }

  /** Adds a job that is running or has a reservation. Leave out jobs that have finished. */
  public void committed(int machine, long start, long expectedFinish, int... demand) {
    described().commit(machine, start, expectedFinish, demand);
  }

  /** Adds a waiting job, whose duration is at speed 1. A job keeps its id while it waits. */
  public void waiting(long job, long arrival, int duration, int... demand) {
    waiting(job, arrival, duration, Map.of(), demand);
  }

  /** The same with further numbers by name, such as its {@code weight} or its {@code deadline}. */
  public void waiting(
      long job, long arrival, int duration, Map<String, Double> columns, int... demand) {
    described().enqueue(job, arrival, duration, demand, columnMaps.valuesOf(columns, arrival));
  }

  /** Ends the description. */
  public Decision decide() {
    ClusterState state = described().finish();
    describing = false;
    int action = policy.choose(state, random);
    if (action == Environment.MOVE_ON) {
      return MOVE_ON;
    }
    int slot = state.slotOf(action);
    int machine = state.machineOf(action);
    long start = state.earliestStart(slot, machine);
    return start == Timeline.NEVER
        ? MOVE_ON
        : new Decision.Start(description.place(slot, machine, start), machine, start);
  }

  /**
   * Writes what it remembers between descriptions, whole or not at all. A generator of random
   * numbers that was given to the constructor is the caller's to save.
   */
  public void save(Path file) {
    historyFile.write(file, random instanceof Draws own ? own.place() : 0, description.memory());
  }

  /**
   * Takes up a saved history in place of its own.
   *
   * @throws InputException if the file is damaged, or was saved for another cluster
   */
  public void restore(Path file) {
    Draws saved =
        historyFile.read(
            file,
            ClusterDescription.Memory.class,
            memory -> description = new ClusterDescription(cluster, memory));
    random = random instanceof Draws ? saved : random;
    describing = false;
  }

  private ClusterDescription described() {
    if (!describing) {
      throw new IllegalStateException("Begin each description with at(now).");
    }
    return description;
  }
}
