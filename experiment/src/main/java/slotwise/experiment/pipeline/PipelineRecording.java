package slotwise.experiment.pipeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
import slotwise.env.pipeline.StageQueue;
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
  private static final int MOMENTS_BETWEEN_DECISIONS = 8;

  record Option(String action, float probability, boolean chosen) {}

  /** Requests of one kind that entered a stage's queue by then. */
  record Joining(long time, int stage, int kind, long count) {}

  /**
   * One decision, with the state that it was made in.
   *
   * @param misses the episode's requests whose deadline has passed without an answer
   * @param queues for each stage with a queue, how many requests of each kind wait
   * @param joined what entered the queues since the last decision, to draw the time between
   * @param slack the time to the deadline of the request at the head of the asking stage's queue
   * @param batch the index of the batch that it starts in the schedule, or -1
   */
  record Frame(
      long time,
      int waiting,
      int misses,
      Map<Integer, List<Integer>> queues,
      List<Joining> joined,
      int stage,
      long slack,
      List<Option> options,
      int dropped,
      int batch) {}

  private final RequestTally evaluated;
  private final Contender<PipelineState> contender;
  private final Requests requests;
  private final Stretch stretch;
  private final PipelineSimulator simulator;
  private final PipelineState state;
  private final List<Frame> frames = new ArrayList<>();
  private int misses;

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
    while (!isOver() && frames.size() < Replay.MOST_FRAMES) {
      int action = policy.choose(state, random);
      if (state.now() >= requests.arrival(stretch.from())) {
        frames.add(stepAndRecord(action, policy));
      } else {
        step(action);
      }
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

  /** It goes on until the stretch's requests are all due, and makes at least one decision. */
  boolean isOver() {
    return simulator.done()
        || (!frames.isEmpty()
            && state.now() > requests.arrival(stretch.to() - 1) + state.spec().longestSla());
  }

  private void step(int action) {
    misses -= (int) simulator.step(action);
  }

  private Frame stepAndRecord(int action, Policy<PipelineState> policy) {
    long time = state.now();
    StageState stage = state.stage();
    int[] queued = IntStream.range(0, stage.queue().size()).map(stage.queue()::request).toArray();
    long slack = stage.queue().deadline(0) - time;
    int waiting = state.stages().stream().mapToInt(one -> one.queue().size()).sum();
    Map<Integer, List<Integer>> queues = queues();
    List<Option> options =
        policy instanceof NetworkPolicy<?> network ? options(network, action) : List.of();
    List<Joining> joined =
        joinedSince(
            frames.isEmpty()
                ? requests.arrival(stretch.from())
                : frames.get(frames.size() - 1).time());
    int missesBefore = misses;
    int batches = schedule().batches().size();
    step(action);
    int dropped = (int) IntStream.of(queued).filter(schedule()::wasDropped).count();
    return new Frame(
        time,
        waiting,
        missesBefore,
        queues,
        joined,
        stage.index(),
        slack,
        options,
        dropped,
        schedule().batches().size() > batches ? batches : -1);
  }

  private Map<Integer, List<Integer>> queues() {
    Map<Integer, List<Integer>> queues = new TreeMap<>();
    for (StageState stage : state.stages()) {
      int[] counts = new int[Math.min(MOST_KINDS, state.spec().applications().size())];
      for (int position = 0; position < stage.queue().size(); position++) {
        counts[kind(stage.queue(), position)]++;
      }
      if (stage.queue().size() > 0) {
        queues.put(stage.index(), IntStream.of(counts).boxed().toList());
      }
    }
    return queues;
  }

  /** Times are rounded up to a few moments, so that a flood of requests takes little room. */
  private List<Joining> joinedSince(long since) {
    long grain = (state.now() - since) / MOMENTS_BETWEEN_DECISIONS + 1;
    Map<Joining, Long> counts = new LinkedHashMap<>();
    for (StageState stage : state.stages()) {
      StageQueue queue = stage.queue();
      for (int position = 0; position < queue.size(); position++) {
        if (queue.entry(position) > since) {
          long moment = state.now() - (state.now() - queue.entry(position)) / grain * grain;
          counts.merge(new Joining(moment, stage.index(), kind(queue, position), 1), 1L, Long::sum);
        }
      }
    }
    return counts.entrySet().stream()
        .map(
            same ->
                new Joining(
                    same.getKey().time(),
                    same.getKey().stage(),
                    same.getKey().kind(),
                    same.getValue()))
        .toList();
  }

  private static int kind(StageQueue queue, int position) {
    return Math.min(MOST_KINDS - 1, queue.lane(position).application());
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
