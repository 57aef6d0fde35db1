package slotwise.env.pipeline;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.env.Sha256;

/**
 * A file's arrivals. The later half is the test. Training, validation and tuning share the earlier
 * half, each with its own draws of applications and branches, since bursts are too few to split.
 *
 * @param speed how many times faster than in the file requests arrive
 * @param window the most requests in a training episode
 */
public record TracedRequests(
    PipelineSpec spec,
    Trace trace,
    double speed,
    int window,
    int validationRequests,
    TrainingMix mix,
    long seed)
    implements RequestWorkloads {

  @Override
  public Requests stretch(int requests, RandomGenerator random) {
    int size = Math.min(requests, half());
    return slice(random.nextInt(half() - size + 1), size, random);
  }

  @Override
  public List<Requests> validationAsConfigured() {
    return ofEarlierHalf(validationRequests, Purpose.VALIDATION_JOBS);
  }

  @Override
  public List<Requests> tuning(int requests) {
    return ofEarlierHalf(requests, Purpose.TRAINING_JOBS);
  }

  /** The whole half over and over or, if it is long, pieces spread evenly through it. */
  private List<Requests> ofEarlierHalf(int requests, Purpose purpose) {
    int size =
        half() <= requests
            ? half()
            : Math.min(half(), tuningEpisode(requests, speed * trace.meanRate()));
    int episodes = Math.max(1, requests / size);
    return IntStream.range(0, episodes)
        .mapToObj(
            index ->
                slice(
                    (int) ((half() - size) * (long) index / Math.max(1, episodes - 1)),
                    size,
                    Seeds.stream(seed, purpose, 0, index)))
        .toList();
  }

  @Override
  public List<Requests> test() {
    return from(half());
  }

  /** The whole file, as one episode. */
  public List<Requests> all() {
    return from(0);
  }

  private List<Requests> from(int first) {
    return List.of(slice(first, trace.size() - first, Seeds.stream(seed, Purpose.TEST_JOBS, 0, 0)));
  }

  @Override
  public String fingerprint() {
    return Sha256.hex(trace.sha256() + FingerprintText.of(spec) + speed);
  }

  private int half() {
    return trace.size() / 2;
  }

  private Requests slice(int from, int size, RandomGenerator random) {
    long[] arrivals = new long[size];
    Arrays.setAll(
        arrivals, at -> Math.round((trace.seconds(from + at) - trace.seconds(from)) * 1e6 / speed));
    return Requests.draw(
        spec.applications(), from, arrivals, at -> trace.application(from + at), random);
  }
}
