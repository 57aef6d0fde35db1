package slotwise.env;

import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The training, validation and test workloads of an experiment. No job is in more than one of them.
 *
 * @param <W> the workload of one episode
 */
public interface Workloads<W> {
  /** A training workload, which depends only on the arguments. */
  W training(long seed, int round, int index);

  /** The extremes of how fast work arrives in training, as multiples of its pace in tuning. */
  default DoubleStream trainingPaces() {
    return DoubleStream.of(1);
  }

  List<W> validation();

  List<W> test();

  int jobsIn(W workload);

  /** A SHA-256 digest that identifies where the jobs came from. */
  String fingerprint();

  /** Whole training workloads, as long as the test's, that hold about this many jobs in all. */
  List<W> tuning(int jobs);
}
