package slotwise.experiment.pipeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import slotwise.agent.Policy;
import slotwise.agent.network.NetworkPolicy;
import slotwise.env.pipeline.Application;
import slotwise.env.pipeline.BatchSchedule;
import slotwise.env.pipeline.Dispatch;
import slotwise.env.pipeline.PipelineSimulator;
import slotwise.env.pipeline.PipelineSpec;
import slotwise.env.pipeline.PipelineState;
import slotwise.env.pipeline.Requests;
import slotwise.env.pipeline.StageState;
import slotwise.eval.Contender;
import slotwise.eval.Episodes;
import slotwise.experiment.chart.Replay;
import slotwise.experiment.chart.Stretch;

/** One policy's decisions during a stretch, from running its evaluated episode again. */
final class PipelineRecording {
  /** Queues tell this many applications apart, the last standing for all the rest. */
  private static final int MOST_KINDS = 6;

  private static final int MOST_OPTIONS = 7;

  record Option(String action, float probability, boolean chosen) {}

  /** The requests of one kind of application that wait at one stage. */
  record Backlog(int stage, int kind) {}

  /** A request that entered a queue. */
  record Entry(long time, Backlog backlog) {}

  /** Requests that a decision took out of a queue. A dropped one may leave several. */
  record Exit(int stage, int kind, int count) {}

  /**
   * One decision.
   *
   * @param slack the time to the deadline of the request at the head of the asking stage's queue
   * @param droppedEarly those of the dropped requests whose deadline had not yet passed
   * @param batch the index of the batch that it starts in the schedule, or -1
   */
  record Frame(
      long time,
      int stage,
      long slack,
      List<Option> options,
      List<Exit> exits,
      int dropped,
      int droppedEarly,
      int batch) {}

  private final RequestTally evaluated;
  private final Contender<PipelineState> contender;
  private final Requests requests;
  private final Stretch stretch;
  private final PipelineSimulator simulator;
  private final PipelineState state;
  private final List<Frame> frames = new ArrayList<>();
  private final List<Entry> entries = new ArrayList<>();

  PipelineRecording(
      RequestTally evaluated,
      Contender<PipelineState> contender,
      Requests requests,
      Stretch stretch) {
    this.evaluated = evaluated;
    this.contender = contender;
    this.requests = requests;
    this.stretch = stretch;
    simulator = new PipelineSimulator(evaluated.spec());
    state = simulator.state();
  }

  static List<String> kinds(PipelineSpec spec) {
    List<String> names = spec.applications().stream().map(Application::name).toList();
    return names.size() <= MOST_KINDS
        ? names
        : Stream.concat(names.stream().limit(MOST_KINDS - 1), Stream.of("others")).toList();
  }

  /** Returns false if the policy departs from its evaluated schedule. */
  boolean run() {
    Policy<PipelineState> policy = contender.policies().get();
    RandomGenerator random = Episodes.testRandom(stretch.episode());
    simulator.reset(requests);
    policy.beginEpisode();
    while (state.now() < start()) {
      simulator.step(policy.choose(state, random));
    }
    queued().forEach(entries::add);
    while (!isOver() && frames.size() < Replay.MOST_FRAMES) {
      frames.add(stepAndRecord(policy.choose(state, random), policy));
    }
    return evaluated.agreesWith(stretch.episode(), schedule());
  }

  String settings() {
    return contender.settings();
  }

  BatchSchedule schedule() {
    return simulator.schedule();
  }

  List<Frame> frames() {
    return frames;
  }

  /** Every request that waited during the recording, once for each queue that it entered. */
  List<Entry> entries() {
    return entries;
  }

  long start() {
    return requests.arrival(stretch.from());
  }

  /** By then the stretch's requests are all due. */
  long end() {
    return requests.arrival(stretch.to() - 1) + state.spec().longestSla();
  }

  boolean isOver() {
    return simulator.done() || state.now() > end();
  }

  private Frame stepAndRecord(int action, Policy<PipelineState> policy) {
    long time = state.now();
    StageState stage = state.stage();
    int[] asked = IntStream.range(0, stage.queue().size()).map(stage.queue()::request).toArray();
    long slack = stage.queue().deadline(0) - time;
    List<Option> options =
        policy instanceof NetworkPolicy<?> network ? options(network, action) : List.of();
    int batches = schedule().batches().size();
    Map<Backlog, Integer> gone = new LinkedHashMap<>();
    queued().forEach(entry -> gone.merge(entry.backlog(), 1, Integer::sum));

    simulator.step(action);

    // The step has also run on to the next decision, and queues have only grown on the way.
    for (Entry entry : queued().toList()) {
      if (entry.time() > time) {
        entries.add(entry);
      } else {
        gone.merge(entry.backlog(), -1, Integer::sum);
      }
    }
    int[] dropped = IntStream.of(asked).filter(schedule()::wasDropped).toArray();
    return new Frame(
        time,
        stage.index(),
        slack,
        options,
        gone.entrySet().stream()
            .filter(left -> left.getValue() > 0)
            .map(left -> new Exit(left.getKey().stage(), left.getKey().kind(), left.getValue()))
            .toList(),
        dropped.length,
        (int) IntStream.of(dropped).filter(request -> schedule().deadline(request) >= time).count(),
        schedule().batches().size() > batches ? batches : -1);
  }

  private Stream<Entry> queued() {
    return state.stages().stream()
        .flatMap(
            stage ->
                IntStream.range(0, stage.queue().size())
                    .mapToObj(position -> entry(stage, position)));
  }

  private static Entry entry(StageState stage, int position) {
    int kind = Math.min(MOST_KINDS - 1, stage.queue().lane(position).application());
    return new Entry(stage.queue().entry(position), new Backlog(stage.index(), kind));
  }

  /** The chosen action and the likeliest others, in the order of their numbers. */
  private static List<Option> options(NetworkPolicy<?> network, int chosen) {
    return network.lastProbabilities().entrySet().stream()
        .sorted(
            Comparator.comparingDouble(entry -> entry.getKey() == chosen ? -2 : -entry.getValue()))
        .limit(MOST_OPTIONS)
        .sorted(Map.Entry.comparingByKey())
        .map(
            entry ->
                new Option(
                    Dispatch.describe(entry.getKey()),
                    Replay.rounded(entry.getValue()),
                    entry.getKey() == chosen))
        .toList();
  }
}
