package slotwise.env.hpc;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import slotwise.env.InputException;
import slotwise.env.log.JobLog;
import slotwise.env.log.Resource;

/**
 * How CPUs, MiB and GPUs become the whole numbers that a replay counts in.
 *
 * @param perWhole the units in one CPU, MiB or GPU, for each resource
 */
record Units(List<Resource> resources, List<Double> perWhole) {
  /** CPUs and GPUs are counted in thousandths where a job takes part of one. */
  private static final int FINE = 1_000;

  /** Memory is counted in several MiB where the cluster has too much for an int. */
  static Units of(JobLog log, List<Resource> resources, ToDoubleFunction<Resource> total) {
    return new Units(
        resources,
        resources.stream()
            .map(resource -> perWhole(log, resource, total.applyAsDouble(resource)))
            .toList());
  }

  /** A demand or a capacity. Coarse units round down, so that whatever fitted still does. */
  long of(int r, double amount) {
    double units =
        perWhole.get(r) < 1 ? Math.floor(amount * perWhole.get(r)) : amount * perWhole.get(r);
    return amount > 0 ? Math.max(1, Math.round(units)) : 0;
  }

  List<Integer> of(ToDoubleFunction<Resource> capacity) {
    return IntStream.range(0, resources.size())
        .mapToObj(r -> (int) of(r, capacity.applyAsDouble(resources.get(r))))
        .toList();
  }

  private static double perWhole(JobLog log, Resource resource, double total) {
    if (resource == Resource.MEMORY) {
      return total <= Integer.MAX_VALUE
          ? 1
          : Math.scalb(1.0, Integer.SIZE - 3 - Math.getExponent(total));
    }
    if (total > Integer.MAX_VALUE) {
      throw new InputException(
          "The cluster has over "
              + Integer.MAX_VALUE
              + " "
              + resource.key()
              + "s, which is the limit.");
    }
    return log.hasFractions(resource) ? Math.min(FINE, Math.floor(Integer.MAX_VALUE / total)) : 1;
  }
}
