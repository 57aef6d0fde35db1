package slotwise.env.generate;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.env.Sha256;
import slotwise.env.Workloads;
import slotwise.env.workload.Jobset;

/**
 * Jobsets drawn from a {@link JobMix}. Training, validation and test draw from separate streams.
 *
 * @param steps jobs arrive at ticks 1 to steps - 1
 * @param trainingSteps the same for training, whose episodes may be shorter
 * @param seed fixes the validation and test jobsets, whatever seed a run trains with
 * @param loads the rates of training and validation. The test, and the tuning of its rules, keep
 *     the single rate.
 */
public record GeneratedWorkloads(
    JobMix mix,
    int resources,
    double arrivalRate,
    int steps,
    int trainingSteps,
    int validationJobsets,
    int testJobsets,
    long seed,
    TrainingLoads loads)
    implements Workloads<Jobset> {

  @Override
  public Jobset training(long runSeed, int round, int index) {
    RandomGenerator random = Seeds.stream(runSeed, Purpose.TRAINING_JOBS, round, index);
    double rate = loads.inTurn((long) round + index, arrivalRate) * loads.factor(random);
    return draw(index, rate, trainingSteps, random);
  }

  @Override
  public List<Jobset> tuning(int jobs) {
    int jobsets = (int) Math.min(jobs, Math.ceil(jobs / (arrivalRate * (steps - 1))));
    return drawMany(Purpose.TRAINING_JOBS, jobsets, index -> arrivalRate);
  }

  @Override
  public DoubleStream trainingPaces() {
    return loads.extremes(arrivalRate).map(rate -> rate / arrivalRate);
  }

  @Override
  public List<Jobset> validation() {
    return drawMany(
        Purpose.VALIDATION_JOBS, validationJobsets, index -> loads.inTurn(index, arrivalRate));
  }

  @Override
  public List<Jobset> test() {
    return drawMany(Purpose.TEST_JOBS, testJobsets, index -> arrivalRate);
  }

  @Override
  public int jobsIn(Jobset workload) {
    return workload.size();
  }

  /** Run folders hold the digest of this text, so it must not follow a change of names. */
  @Override
  public String fingerprint() {
    String text =
        "GeneratedWorkloads[mix=%s, resources=%s, arrivalRate=%s, steps=%s, trainingSteps=%s,"
                .formatted(mix.fingerprintText(), resources, arrivalRate, steps, trainingSteps)
            + " validationJobsets=%s, testJobsets=%s, seed=%s]"
                .formatted(validationJobsets, testJobsets, seed);
    return Sha256.hex(
        loads.rates().isEmpty()
            ? text
            : "MixedLoads[single=%s, arrivalRates=%s]".formatted(text, loads.rates()));
  }

  private List<Jobset> drawMany(Purpose purpose, int count, IntToDoubleFunction rate) {
    return IntStream.range(0, count)
        .mapToObj(at -> draw(at, rate.applyAsDouble(at), steps, Seeds.stream(seed, purpose, 0, at)))
        .toList();
  }

  private Jobset draw(int index, double rate, int ticks, RandomGenerator random) {
    return mix.generate(Integer.toString(index), resources, rate, ticks, random);
  }
}
