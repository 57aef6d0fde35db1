package slotwise.eval.cluster;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import slotwise.env.cluster.ClusterSpec;
import slotwise.env.cluster.Machine;
import slotwise.env.workload.Jobset;

/**
 * A large cluster in small, to tune and train on: an even sample of its machines, with the same
 * load and as many slots for each machine. Both then take as long on 10,000 machines as on a few.
 *
 * @param share the sample's part of the cluster's capacity, weighted by speed
 */
public record ScaleModel(ClusterSpec cluster, double share) {
  private static final int ORDINARY_MACHINES = 32;
  private static final int FEWEST_SLOTS = 10;

  /** A cluster of ordinary size is its own model. */
  public static ScaleModel of(ClusterSpec real, int machines) {
    int count = real.machines().size();
    if (count <= ORDINARY_MACHINES) {
      return new ScaleModel(real, 1);
    }
    List<Machine> sorted =
        real.machines().stream()
            .sorted(
                Comparator.comparingDouble(Machine::speed)
                    .thenComparing(machine -> machine.capacity().toString()))
            .toList();
    List<Machine> sample =
        IntStream.range(0, machines)
            .mapToObj(i -> sorted.get((2 * i + 1) * count / (2 * machines)))
            .toList();
    int slots = Math.max(Math.min(real.slots(), FEWEST_SLOTS), real.slots() * machines / count);
    return new ScaleModel(
        new ClusterSpec(
            real.resources(), sample, slots, real.backlog(), real.horizon(), real.patience()),
        throughput(real, sample) / throughput(real, sorted));
  }

  private static double throughput(ClusterSpec real, List<Machine> machines) {
    double sum = 0;
    for (int r = 0; r < real.resources().size(); r++) {
      double total = (double) real.totalCapacity(r);
      for (Machine machine : machines) {
        sum += machine.speed() * machine.capacity().get(r) / total;
      }
    }
    return sum;
  }

  public List<Jobset> thinned(List<Jobset> jobsets) {
    return jobsets.stream().map(this::thinned).toList();
  }

  /** The model's share of the jobs, without those that only other machines could run. */
  public Jobset thinned(Jobset jobs) {
    if (share == 1) {
      return jobs;
    }
    int[] demand = new int[cluster.resources().size()];
    var kept = new Jobset.Builder(jobs.id(), demand.length);
    for (int i = 0; i / share < jobs.size(); i++) {
      int job = (int) (i / share);
      Arrays.setAll(demand, r -> jobs.demand(job, r));
      if (cluster.whyUnrunnable(jobs.duration(job), demand, jobs.labels(job)).isEmpty()) {
        kept.add(jobs.arrival(job), jobs.duration(job), demand);
        kept.label(kept.size() - 1, jobs.labels(job));
      }
    }
    return kept.build();
  }
}
