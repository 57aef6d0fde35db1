package slotwise.env.observe;

import org.jspecify.annotations.Nullable;

/** A layout with one row of features for each legal action, which the network gives one score. */
public interface RowLayout<S> extends Layout<S> {
  @Override
  default int outputs() {
    return 1;
  }

  @Override
  int mostActions(S state);

  @Override
  default @Nullable ImageGrid grid() {
    return null;
  }
}
