package slotwise.env.pipeline;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.env.Sha256;

/**
 * Episodes of Poisson arrivals. Training, validation and test draw from separate streams.
 *
 * @param rate requests a second
 * @param seed fixes the validation and test episodes, whatever seed a run trains with
 */
public record PoissonRequests(
    PipelineSpec spec, double rate, Sizes sizes, TrainingMix mix, long seed)
    implements RequestWorkloads {
  /**
   * How much there is of each part.
   *
   * @param requests in an episode
   * @param window the most in a training episode
   */
  public record Sizes(int requests, int window, int validationEpisodes, int testEpisodes) {}

  @Override
  public int window() {
    return Math.min(sizes.window(), sizes.requests());
  }

  @Override
  public int validationRequests() {
    return sizes.validationEpisodes() * sizes.requests();
  }

  @Override
  public List<Requests> validationAsConfigured() {
    return drawMany(Purpose.VALIDATION_JOBS, sizes.validationEpisodes(), sizes.requests());
  }

  @Override
  public List<Requests> test() {
    return drawMany(Purpose.TEST_JOBS, sizes.testEpisodes(), sizes.requests());
  }

  @Override
  public List<Requests> tuning(int requests) {
    int each = Math.min(sizes.requests(), tuningEpisode(requests, rate));
    return drawMany(Purpose.TRAINING_JOBS, Math.max(1, requests / each), each);
  }

  @Override
  public String fingerprint() {
    String sizesText =
        "Sizes[requests=%s, window=%s, validationEpisodes=%s, testEpisodes=%s]"
            .formatted(sizes.requests, sizes.window, sizes.validationEpisodes, sizes.testEpisodes);
    return Sha256.hex(
        "PoissonRequests[spec=%s, rate=%s, sizes=%s, seed=%s]"
            .formatted(FingerprintText.of(spec), rate, sizesText, seed));
  }

  private List<Requests> drawMany(Purpose purpose, int episodes, int requests) {
    return IntStream.range(0, episodes)
        .mapToObj(index -> stretch(requests, Seeds.stream(seed, purpose, 0, index)))
        .toList();
  }

  @Override
  public Requests stretch(int requests, RandomGenerator random) {
    long[] arrivals = new long[requests];
    double micros = 0;
    for (int request = 1; request < requests; request++) {
      micros += random.nextExponential() * 1e6 / rate;
      arrivals[request] = Math.round(micros);
    }
    return Requests.draw(spec.applications(), 0, arrivals, request -> -1, random);
  }
}
