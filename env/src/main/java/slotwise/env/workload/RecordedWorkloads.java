package slotwise.env.workload;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.random.RandomGenerator;
import slotwise.env.InputException;
import slotwise.env.Seeds;
import slotwise.env.Seeds.Purpose;
import slotwise.env.Workloads;

/**
 * A file's jobs, split in order: 60% for training, 10% for validation and the last 30% for test. A
 * file of many jobsets is cut between jobsets; otherwise each jobset is cut by time.
 */
public final class RecordedWorkloads implements Workloads<Jobset> {
  private final List<Jobset> training = new ArrayList<>();
  private final List<Jobset> validation = new ArrayList<>();
  private final List<Jobset> test = new ArrayList<>();
  private final int trainingSteps;
  private final String fingerprint;

  /** Training episodes are windows of at most {@code trainingSteps} ticks of arrivals. */
  public RecordedWorkloads(JobFile file, int trainingSteps) {
    this.trainingSteps = trainingSteps;
    this.fingerprint = file.sha256();
    List<Jobset> jobsets = file.jobsets();
    if (jobsets.size() >= DataSplit.FEWEST) {
      split(jobsets.size(), jobsets::subList);
      return;
    }
    for (Jobset jobs : jobsets) {
      if (jobs.size() < DataSplit.FEWEST) {
        throw new InputException(
            "%s: too few jobs to split into training, validation and test. Give at least %d jobs, or %d jobsets."
                .formatted(file.path(), DataSplit.FEWEST, DataSplit.FEWEST));
      }
      split(jobs.size(), (from, to) -> List.of(jobs.slice(from, to)));
    }
  }

  private void split(int size, BiFunction<Integer, Integer, List<Jobset>> part) {
    training.addAll(part.apply(0, DataSplit.trainingEnd(size)));
    validation.addAll(part.apply(DataSplit.trainingEnd(size), DataSplit.testStart(size)));
    test.addAll(part.apply(DataSplit.testStart(size), size));
  }

  @Override
  public Jobset training(long seed, int round, int index) {
    RandomGenerator random = Seeds.stream(seed, Purpose.TRAINING_JOBS, round, index);
    Jobset jobs = training.get(random.nextInt(training.size()));

    int from = fitsWindow(jobs) ? 0 : random.nextInt(jobs.size());
    int to = from + 1;
    while (to < jobs.size() && jobs.arrival(to) - jobs.arrival(from) < trainingSteps) {
      to++;
    }
    return jobs.slice(from, to);
  }

  private boolean fitsWindow(Jobset jobs) {
    return jobs.span() <= trainingSteps;
  }

  @Override
  public List<Jobset> tuning(int jobs) {
    List<Jobset> chosen = new ArrayList<>();
    int missing = jobs;
    for (int i = 0; i < training.size() && missing > 0; i++) {
      Jobset next = training.get(i);
      chosen.add(next.size() > jobs ? next.slice(next.size() - jobs, next.size()) : next);
      missing -= next.size();
    }
    return chosen;
  }

  @Override
  public List<Jobset> validation() {
    return List.copyOf(validation);
  }

  @Override
  public List<Jobset> test() {
    return List.copyOf(test);
  }

  @Override
  public int jobsIn(Jobset workload) {
    return workload.size();
  }

  @Override
  public String fingerprint() {
    return fingerprint;
  }
}
