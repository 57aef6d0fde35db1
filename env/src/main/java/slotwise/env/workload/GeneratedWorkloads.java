package slotwise.env.workload;

import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.env.Sha256;
import slotwise.env.Workloads;

/**
 * Jobsets drawn from a {@link JobMix}. Training, validation and test draw from separate streams.
 *
 * @param steps jobs arrive at ticks 1 to steps - 1
 * @param trainingSteps the same for training, whose episodes may be shorter
 * @param seed fixes the validation and test jobsets, whatever seed a run trains with
 */
public record GeneratedWorkloads(
    JobMix mix,
    int resources,
    double arrivalRate,
    int steps,
    int trainingSteps,
    int validationJobsets,
    int testJobsets,
    long seed)
    implements Workloads<Jobset> {

  @Override
  public Jobset training(long runSeed, int round, int index) {
    return draw(runSeed, Purpose.TRAINING_JOBS, round, index, trainingSteps);
  }

  @Override
  public boolean cutsTrainingShort() {
    return trainingSteps < steps;
  }

  @Override
  public List<Jobset> tuning(int jobs) {
    return drawMany(
        Purpose.TRAINING_JOBS, (int) Math.min(jobs, Math.ceil(jobs / (arrivalRate * (steps - 1)))));
  }

  @Override
  public List<Jobset> validation() {
    return drawMany(Purpose.VALIDATION_JOBS, validationJobsets);
  }

  @Override
  public List<Jobset> test() {
    return drawMany(Purpose.TEST_JOBS, testJobsets);
  }

  @Override
  public int jobsIn(Jobset workload) {
    return workload.size();
  }

  @Override
  public String fingerprint() {
    return Sha256.hex(toString());
  }

  Jobset validation(int index) {
    return draw(seed, Purpose.VALIDATION_JOBS, 0, index, steps);
  }

  GeneratedWorkloads atRate(double rate) {
    return new GeneratedWorkloads(
        mix, resources, rate, steps, trainingSteps, validationJobsets, testJobsets, seed);
  }

  private List<Jobset> drawMany(Purpose purpose, int count) {
    return IntStream.range(0, count)
        .mapToObj(index -> draw(seed, purpose, 0, index, steps))
        .toList();
  }

  private Jobset draw(long streamSeed, Purpose purpose, int round, int index, int ticks) {
    return mix.generate(
        Integer.toString(index),
        resources,
        arrivalRate,
        ticks,
        Seeds.stream(streamSeed, purpose, round, index));
  }
}
