package slotwise.experiment.sweep;

import java.io.IOException;
import java.nio.file.Path;
import slotwise.experiment.config.Config;

/** Where a sweep's runs are trained: in this process, or on a cluster. */
public interface RunExecutor extends AutoCloseable {
  /** How many runs to hand over at once, given the threads that this process may use. */
  int runsAtOnce(int threads);

  /**
   * Starts or resumes a run, and leaves it trained and tested in its folder on this machine. Many
   * threads call it at once.
   *
   * @param threads how many of this process's threads it may use
   */
  void finish(Config config, Path folder, int threads) throws IOException;

  @Override
  default void close() {}
}
