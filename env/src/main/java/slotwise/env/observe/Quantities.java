package slotwise.env.observe;

import java.util.HashMap;
import java.util.Map;

/**
 * The plain quantities, such as seconds and counts, from which an observer has worked out each
 * action's features. An ONNX model takes these, and does the scaling itself.
 */
public final class Quantities {
  private final Map<Integer, Map<String, Float>> byAction = new HashMap<>();
  private Map<String, Float> row = new HashMap<>();

  /** Begins the quantities of an action. */
  public Quantities describe(int action) {
    row = new HashMap<>();
    byAction.put(action, row);
    return this;
  }

  public Quantities put(String name, double value) {
    row.put(name, (float) value);
    return this;
  }

  public Quantities put(String name, long value) {
    return put(name, (double) value);
  }

  public Quantities put(String name, boolean holds) {
    return put(name, holds ? 1 : 0);
  }

  /** By name. An action that needs no features has none. */
  public Map<String, Float> of(int action) {
    return byAction.getOrDefault(action, Map.of());
  }
}
