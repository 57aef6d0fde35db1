package slotwise.train.engine;

import org.jspecify.annotations.Nullable;
import slotwise.env.observe.ImageGrid;
import slotwise.train.learner.Learner;

/**
 * Both passes in ND4J, on whichever backend it runs. It is meant for the CUDA backend, so it makes
 * few and large calls, all from one thread.
 */
public record Nd4jDevice(Learner learner, @Nullable ImageGrid grid) implements Device {
  @Override
  public int lockstepEpisodes() {
    return 4096;
  }

  @Override
  public int maxShards() {
    return 1;
  }

  /** Engines read the learner's own arrays, which are always current. */
  @Override
  public void refresh() {}

  @Override
  public Engine newEngine() {
    return new Nd4jEngine(learner, grid);
  }
}
