package slotwise.agent.hpc;

import java.util.IdentityHashMap;
import java.util.function.Function;
import slotwise.env.hpc.LogState;

/** A policy's memory of each cluster that it is shown. Training shows it several in turn. */
public final class PerCluster<T> {
  private final IdentityHashMap<LogState, T> byCluster = new IdentityHashMap<>();
  private final Function<LogState, T> create;

  public PerCluster(Function<LogState, T> create) {
    this.create = create;
  }

  public T of(LogState state) {
    return byCluster.computeIfAbsent(state, create);
  }
}
