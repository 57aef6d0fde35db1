package slotwise.env.pipeline;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.env.Seeds;

/** The requests of one episode, in order of arrival. Times are microseconds from its start. */
public final class Requests {
  public static final int MAX = 20_000_000;
  static final Requests NONE = new Requests(0, new long[0], new int[0], new int[0], 0, 1);

  private final int firstId;
  private final long[] arrivals;
  private final int[] applications;
  private final int[] steps;
  private final long noiseSeed;
  private final int instanceFactor;

  private Requests(
      int firstId,
      long[] arrivals,
      int[] applications,
      int[] steps,
      long noiseSeed,
      int instanceFactor) {
    this.firstId = firstId;
    this.arrivals = arrivals;
    this.applications = applications;
    this.steps = steps;
    this.noiseSeed = noiseSeed;
    this.instanceFactor = instanceFactor;
  }

  /**
   * Draws the branches that each request takes, so that every policy meets the same ones.
   *
   * @param firstId the first request's number in the workload that these are part of
   * @param applicationOf a request's application, or -1 to draw one by the shares
   */
  public static Requests draw(
      List<Application> choices,
      int firstId,
      long[] arrivals,
      IntUnaryOperator applicationOf,
      RandomGenerator random) {
    double[] sharesUpTo = choices.stream().mapToDouble(Application::share).toArray();
    for (int i = 1; i < sharesUpTo.length; i++) {
      sharesUpTo[i] += sharesUpTo[i - 1];
    }
    int[] applications = new int[arrivals.length];
    int[] steps = new int[arrivals.length];
    for (int request = 0; request < arrivals.length; request++) {
      int given = applicationOf.applyAsInt(request);
      applications[request] = given >= 0 ? given : drawApplication(sharesUpTo, random);
      steps[request] = choices.get(applications[request]).drawSteps(random);
    }
    return new Requests(firstId, arrivals, applications, steps, random.nextLong(), 1);
  }

  private static int drawApplication(double[] sharesUpTo, RandomGenerator random) {
    double draw = random.nextDouble(sharesUpTo[sharesUpTo.length - 1]);
    int application = 0;
    while (draw >= sharesUpTo[application]) {
      application++;
    }
    return application;
  }

  /**
   * The first so many requests, arriving this many times as fast. They repeat if there are fewer.
   */
  public Requests atSpeed(double speed, int count) {
    double lap = (double) spanMicros() * size() / Math.max(1, size() - 1);
    long[] scaled = new long[count];
    Arrays.setAll(
        scaled,
        at ->
            Math.round((lap * Math.floorDiv(at, size()) + (double) arrivals[at % size()]) / speed));
    return new Requests(
        firstId,
        scaled,
        repeated(applications, count),
        repeated(steps, count),
        noiseSeed,
        instanceFactor);
  }

  private static int[] repeated(int[] values, int count) {
    return count <= values.length
        ? values
        : IntStream.range(0, count).map(at -> values[at % values.length]).toArray();
  }

  /** The same with every longer pause between arrivals cut to this. */
  Requests withGapsUpTo(long micros) {
    long[] closer = new long[size()];
    for (int request = 1; request < closer.length; request++) {
      closer[request] =
          closer[request - 1] + Math.min(micros, arrivals[request] - arrivals[request - 1]);
    }
    return new Requests(firstId, closer, applications, steps, noiseSeed, instanceFactor);
  }

  /** The same, to be served by this many times the instances. */
  Requests forInstancesTimes(int factor) {
    return new Requests(firstId, arrivals, applications, steps, noiseSeed, factor);
  }

  /**
   * It is 1 but in the episodes of a {@link TrainingMix}, which a {@link ScalingSimulator} plays.
   */
  public int instanceFactor() {
    return instanceFactor;
  }

  /** Requests a second, over all these episodes. */
  public static double rate(List<Requests> episodes) {
    return 1e6
        * episodes.stream().mapToInt(Requests::size).sum()
        / (double) Math.max(1, episodes.stream().mapToLong(Requests::spanMicros).sum());
  }

  public int size() {
    return arrivals.length;
  }

  public int id(int request) {
    return firstId + request;
  }

  public long arrival(int request) {
    return arrivals[request];
  }

  /** From the first arrival to the last. */
  public long spanMicros() {
    return arrivals[size() - 1] - arrivals[0];
  }

  public int application(int request) {
    return applications[request];
  }

  /** The steps of its application that the request passes through, as bits. */
  public int steps(int request) {
    return steps[request];
  }

  /** The draws for a batch that this request heads, which are the same under every policy. */
  RandomGenerator noise(int request, int step) {
    return Seeds.stream(noiseSeed, Seeds.Purpose.BATCH_TIMES, request, step);
  }
}
