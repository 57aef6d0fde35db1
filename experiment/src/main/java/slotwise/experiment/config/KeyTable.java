package slotwise.experiment.config;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Collects keys as they are declared, so that no list of them is kept by hand. Their order, section
 * by section, is that of a run's config.yaml and of the reference page.
 */
public final class KeyTable {
  private final Map<String, Map<String, Key<?>>> sections = new LinkedHashMap<>();

  /** A declaration that lacks only its help. */
  public interface Declaration<T> {
    Key<T> help(String sentences);
  }

  public <T> Declaration<T> declare(String name, String defaultText, ValueType<T> type) {
    return help -> {
      var key = new Key<>(name, defaultText, type, help);
      place(key);
      return key;
    };
  }

  /**
   * Puts keys at the end of their sections, in this order. It is also how a kind of environment
   * takes a shared key with a default or help of its own.
   */
  public void place(Key<?>... keys) {
    for (Key<?> key : keys) {
      section(key).remove(key.name());
      section(key).put(key.name(), key);
    }
  }

  /** Adds those of the other table's keys that were not placed here. */
  void addMissing(KeyTable shared) {
    for (Key<?> key : shared.keys()) {
      section(key).putIfAbsent(key.name(), key);
    }
  }

  List<Key<?>> keys() {
    List<Key<?>> keys = new ArrayList<>();
    for (Map<String, Key<?>> section : sections.values()) {
      keys.addAll(section.values());
    }
    return List.copyOf(keys);
  }

  private Map<String, Key<?>> section(Key<?> key) {
    return sections.computeIfAbsent(key.section(), unused -> new LinkedHashMap<>());
  }
}
