package slotwise.env.pipeline;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One application's passage through one stage, with all that follows from the spec alone. */
public final class Lane {
  /** Its place among its application's steps. */
  final int index;

  final Application.Step step;
  final List<Lane> next = new ArrayList<>();

  /** As {@link #remainingLatency}, but only over the stages that every request here goes on to. */
  final long leastRemainingLatency;

  private final int application;
  private final long sla;
  private final long[] estimates;
  private final double[] chances;
  private final long remainingLatency;
  private final Map<Due, Long> offsets = new EnumMap<>(Due.class);
  private final BitSet stagesBefore = new BitSet();
  private @Nullable Lane critical;

  private Lane(PipelineSpec spec, int application, int index) {
    Application owner = spec.applications().get(application);
    this.application = application;
    this.index = index;
    step = owner.steps().get(index);
    sla = owner.slaMicros();
    estimates =
        IntStream.rangeClosed(0, spec.stages().get(step.stage()).maxBatch())
            .mapToLong(batch -> batch == 0 ? 0 : step.latency().micros(batch))
            .toArray();
    chances = owner.chancesAfter(index, false);
    remainingLatency = rest(owner, index, chances);
    leastRemainingLatency = rest(owner, index, owner.chancesAfter(index, true));
    offsets.put(Due.ENTRY, 0L);
    offsets.put(Due.DEADLINE, sla);
    offsets.put(Due.URGENCY, sla - remainingLatency * 3 / 2);
    apportion(
        owner,
        at -> atReferenceBatch(spec, owner.steps().get(at)),
        Due.PROPORTIONAL,
        Due.PROPORTIONAL_UNFORWARDED);
    apportion(owner, at -> 1, Due.EQUAL, Due.EQUAL_UNFORWARDED);
  }

  private static long rest(Application owner, int index, double[] chances) {
    return owner
        .longestAfter(
            at -> Math.round(chances[at] * (double) owner.steps().get(at).latency().micros(1)))[
        index];
  }

  private static long atReferenceBatch(PipelineSpec spec, Application.Step step) {
    return step.latency()
        .micros(Math.min(spec.referenceBatch(), spec.stages().get(step.stage()).maxBatch()));
  }

  /** The lanes of one application, by step. */
  static List<Lane> of(PipelineSpec spec, int application) {
    List<Lane> lanes = new ArrayList<>();
    for (int index = 0; index < spec.applications().get(application).steps().size(); index++) {
      var lane = new Lane(spec, application, index);
      lanes.stream().filter(one -> lane.step.follows(one.index)).forEach(one -> one.leadTo(lane));
      lanes.add(lane);
    }
    return List.copyOf(lanes);
  }

  private void leadTo(Lane later) {
    next.add(later);
    later.stagesBefore.set(stage());
    if (critical == null || timeThrough(later) >= timeThrough(critical)) {
      critical = later;
    }
  }

  private double timeThrough(Lane later) {
    return chanceOf(later) * (double) (later.estimate(1) + later.remainingLatency);
  }

  /** The chance that a request here goes on to that lane. */
  double chanceOf(Lane later) {
    return chances[later.index];
  }

  /** A time that is spent on the way through that lane, weighed by the chance of going there. */
  long weigh(Lane later, long micros) {
    return chanceOf(later) == 1 ? micros : Math.round(chanceOf(later) * (double) micros);
  }

  /** A step is due as late as the longest path after it allows, so side branches get the float. */
  private void apportion(
      Application owner, IntToLongFunction weight, Due forwarded, Due unforwarded) {
    long[] rest = owner.longestAfter(weight);
    double whole = (double) owner.longestPath(weight);
    IntToLongFunction due = at -> Math.round((double) sla * (1 - (double) rest[at] / whole));
    long before = IntStream.range(0, index).filter(step::follows).mapToLong(due).max().orElse(0);
    offsets.put(forwarded, due.applyAsLong(index));
    offsets.put(unforwarded, due.applyAsLong(index) - before);
  }

  public int application() {
    return application;
  }

  public int stage() {
    return step.stage();
  }

  public long sla() {
    return sla;
  }

  /** The estimated time of a batch of this lane's requests. */
  public long estimate(int batch) {
    return estimates[batch];
  }

  /**
   * The longest path after this stage for a lone request, with each branch weighed by its chance.
   */
  public long remainingLatency() {
    return remainingLatency;
  }

  /** How long after its arrival, or its entry, a request is due. */
  public long offset(Due due) {
    return Objects.requireNonNull(offsets.get(due));
  }

  boolean follows(int stage) {
    return stagesBefore.get(stage);
  }

  /** The next lane on the path of {@link #remainingLatency}, or null at its end. */
  @Nullable Lane critical() {
    return critical;
  }
}
