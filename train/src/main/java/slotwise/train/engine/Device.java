package slotwise.train.engine;

import org.jspecify.annotations.Nullable;
import slotwise.env.observe.ImageGrid;
import slotwise.train.learner.Learner;

/** Where a learner's network runs. */
public interface Device extends AutoCloseable {
  /** Opens a device for a network whose inputs are images of this grid, or else feature rows. */
  @FunctionalInterface
  interface Factory {
    Device open(Learner learner, @Nullable ImageGrid grid);
  }

  /** How many episodes an engine likes to serve with one forward pass. */
  int lockstepEpisodes();

  /** Into how many parts an update's episodes may be cut. Each part costs a gradient's transfer. */
  int maxShards();

  /** Takes up the learner's current parameters. No engine may be running. */
  void refresh();

  /** An engine for one thread at a time. */
  Engine newEngine();

  @Override
  default void close() {}
}
