package slotwise.agent.api;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import slotwise.agent.Policy;
import slotwise.agent.file.Pretrained;
import slotwise.agent.file.SavedPolicy;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.Instance;
import slotwise.env.pipeline.PipelineEvents;
import slotwise.env.pipeline.PipelineSnapshot;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.Stage;

/**
 * Runs a saved policy for pipelines inside another simulator or a real service. Report what
 * happens, and after the events of each instant ask what to do:
 *
 * <pre>{@code
 * scheduler.batchEnded(now, "detect", instance);
 * scheduler.arrived(now, request, "photo");
 * Dispatches todo = scheduler.decide(now);
 * }</pre>
 *
 * <p>Times are microseconds. An instance is for one thread. A call that cannot be true gets an
 * {@link IllegalArgumentException}, and changes nothing.
 */
public final class PipelineScheduler {
  /** Requests that have left are forgotten after at least so many arrivals. */
  private static final int FORGET_AFTER = 4_096;

  private final PipelineSpec spec;
  private final Policy<PipelineState> policy;
  private final List<String> stages;
  private final List<String> applications;
  private final HistoryFile historyFile;
  private final Outcomes outcomes = new Outcomes();

  private PipelineEvents events;
  private Draws draws;
  private List<Long> ids = new ArrayList<>(); // By the requests' numbers.
  private Map<Long, Integer> inProgress = new HashMap<>();
  private int forgetAt = FORGET_AFTER;

  /**
   * Starts with no requests.
   *
   * @param seed for the choices of a policy that samples
   * @throws slotwise.env.InputException if the policy is not for pipelines, or the spec is not
   *     sound
   */
  public PipelineScheduler(SavedPolicy policy, PipelineSpec spec, long seed) {
    Misuse.checkKind(policy, PipelineScheduler.class);
    PipelineCheck.requireSound(spec);
    this.spec = spec;
    this.policy = policy.policies(policy.pipelineLayout()).get();
    stages = spec.stages().stream().map(Stage::name).toList();
    applications = spec.applications().stream().map(Application::name).toList();
    // Estimates and deadlines are left out, so that new measurements need not cost the history.
    historyFile =
        new HistoryFile(
            spec.stages().stream()
                .map(s -> List.of(s.name(), s.instances(), s.maxBatch()))
                .toList(),
            applications,
            spec.applications().stream()
                .map(one -> one.steps().stream().map(s -> List.of(s.stage(), s.after())).toList())
                .toList());
    events = new PipelineEvents(spec, outcomes);
    draws = new Draws(seed);
  }

  /** The policy is a file's path, or the name of a pretrained one such as {@code pipelines}. */
  public static PipelineScheduler load(String policy, PipelineSpec spec, long seed) {
    return new PipelineScheduler(Pretrained.orFile(policy), spec, seed);
  }

  /** A request has arrived. No other that is in progress may have its id. */
  public void arrived(long now, long request, String application) {
    int index = indexOf(application, applications, "application");
    if (inProgress.containsKey(request)) {
      throw Misuse.of("Request %d has arrived already, and is still in progress.", request);
    }
    advanceTo(now);
    if (ids.size() >= forgetAt) {
      restore(snapshot());
    }
    inProgress.put(request, events.arrive(index, 0));
    ids.add(request);
  }

  /**
   * A request will pass by an optional stage. Say so before the batch that leads there has ended.
   * Of several alternatives, a request takes the first that it does not skip.
   */
  public void skips(long request, String stage) {
    if (!events.skip(numberOf(request), indexOf(stage, stages, "stage"))) {
      throw Misuse.of(
          "Request %d cannot skip %s, which is not an optional stage that lies ahead of it.",
          request, stage);
    }
  }

  /** The batch on an instance has ended. */
  public void batchEnded(long now, String stage, int instance) {
    List<Instance> instances =
        events.state().stages().get(indexOf(stage, stages, "stage")).instances();
    if (instance < 0 || instance >= instances.size() || instances.get(instance).size() == 0) {
      throw Misuse.of("No batch is running on instance %d of %s.", instance, stage);
    }
    advanceTo(now);
    events.finish(instances.get(instance));
  }

  /**
   * A request has been withdrawn. It leaves every queue, but a batch that is running it runs on.
   */
  public void cancelled(long now, long request) {
    int number = numberOf(request);
    advanceTo(now);
    events.remove(number);
    inProgress.remove(request);
  }

  /** Decides for every stage that has a queue and a free instance. */
  public Dispatches decide(long now) {
    advanceTo(now);
    outcomes.dropped.clear();
    outcomes.batches.clear();
    while (events.findDecision()) {
      events.apply(policy.choose(events.state(), draws));
    }
    long wake = events.wakeTime();
    return new Dispatches(
        List.copyOf(outcomes.dropped),
        List.copyOf(outcomes.batches),
        wake == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(wake));
  }

  /** Writes all that it remembers, whole or not at all. */
  public void save(Path file) {
    historyFile.write(file, draws.place(), snapshot());
  }

  /**
   * Takes up a saved history in place of its own.
   *
   * @throws slotwise.env.InputException if the file is damaged, or was saved for other pipelines
   */
  public void restore(Path file) {
    draws = historyFile.read(file, PipelineSnapshot.class, this::restore);
  }

  private PipelineSnapshot snapshot() {
    return PipelineSnapshot.of(events.state(), ids::get);
  }

  private void restore(PipelineSnapshot snapshot) {
    events = snapshot.restore(spec, outcomes);
    ids = new ArrayList<>();
    inProgress = new HashMap<>();
    for (PipelineSnapshot.Request request : snapshot.requests()) {
      if (events.isInProgress(ids.size())) {
        inProgress.put(request.id(), ids.size());
      }
      ids.add(request.id());
    }
    forgetAt = 2 * ids.size() + FORGET_AFTER;
  }

  private void advanceTo(long now) {
    Misuse.checkTime(now, events.state().now());
    events.advanceTo(now);
  }

  private int numberOf(long request) {
    Integer number = inProgress.get(request);
    if (number == null) {
      throw Misuse.of("Request %d is unknown: it never arrived, or it has left.", request);
    }
    return number;
  }

  private static int indexOf(String name, List<String> names, String what) {
    int index = names.indexOf(name);
    if (index < 0) {
      throw Misuse.of("No %s is named %s. The names are %s.", what, name, names);
    }
    return index;
  }

  private final class Outcomes implements PipelineEvents.Listener {
    final List<Long> dropped = new ArrayList<>();
    final List<Dispatches.Batch> batches = new ArrayList<>();

    @Override
    public void started(Instance batch) {
      batches.add(
          new Dispatches.Batch(
              stages.get(batch.stage()),
              batch.number(),
              batch.requests().mapToObj(ids::get).toList()));
    }

    @Override
    public void dropped(int request, int stage) {
      dropped.add(ids.get(request));
      finished(request);
    }

    @Override
    public void finished(int request) {
      inProgress.remove(ids.get(request));
    }
  }
}
