package slotwise.env;

import java.util.List;

/**
 * The training, validation and test workloads of an experiment. No job is in more than one of them.
 *
 * @param <W> the workload of one episode
 */
public interface Workloads<W> {
  /** A training workload, which depends only on the arguments. */
  W training(long seed, int round, int index);

  List<W> validation();

  List<W> test();

  int jobsIn(W workload);

  /** A SHA-256 digest that identifies where the jobs came from. */
  String fingerprint();

  /** Whole training workloads, as long as the test's, that hold about this many jobs in all. */
  List<W> tuning(int jobs);
}
