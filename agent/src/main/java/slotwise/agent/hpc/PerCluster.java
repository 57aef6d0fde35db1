package slotwise.agent.hpc;

import java.util.IdentityHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import slotwise.env.hpc.LogState;

/** A policy's memory of each cluster that it is shown. Training shows it several in turn. */
public final class PerCluster<T> {
  private final IdentityHashMap<LogState, T> byCluster = new IdentityHashMap<>();
  private final Function<LogState, T> create;

  private @Nullable LogState latest;
  private @Nullable T ofLatest;

  public PerCluster(Function<LogState, T> create) {
    this.create = create;
  }

  @SuppressWarnings("ReferenceEquality")
  public T of(LogState state) {
    if (state != latest || ofLatest == null) {
      ofLatest = byCluster.computeIfAbsent(state, create);
      latest = state;
    }
    return ofLatest;
  }
}
