package slotwise.env.workload;

import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.Sha256;
import slotwise.env.Workloads;

/**
 * Generated jobsets whose training and validation parts take several arrival rates in turn, so that
 * one policy learns them all. The test, and the tuning of its rules, keep the single rate.
 */
public record MixedLoads(GeneratedWorkloads single, List<Double> arrivalRates)
    implements Workloads<Jobset> {
  @Override
  public Jobset training(long seed, int round, int index) {
    return inTurn((long) round + index).training(seed, round, index);
  }

  @Override
  public List<Jobset> validation() {
    return IntStream.range(0, single.validationJobsets())
        .mapToObj(index -> inTurn(index).validation(index))
        .toList();
  }

  @Override
  public boolean cutsTrainingShort() {
    return single.cutsTrainingShort();
  }

  @Override
  public List<Jobset> test() {
    return single.test();
  }

  @Override
  public List<Jobset> tuning(int jobs) {
    return single.tuning(jobs);
  }

  @Override
  public int jobsIn(Jobset workload) {
    return workload.size();
  }

  @Override
  public String fingerprint() {
    return Sha256.hex(toString());
  }

  private GeneratedWorkloads inTurn(long turn) {
    return single.atRate(arrivalRates.get((int) (turn % arrivalRates.size())));
  }
}
