package slotwise.experiment.result;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Plain data by name, in order. A value is a number, text, a flag, a list, a map or null. */
public final class Fields extends LinkedHashMap<String, @Nullable Object> {
  private static final long serialVersionUID = 1L;

  /** Adds a value. An optional one is added as its contents, or else as null. */
  public Fields with(String key, @Nullable Object value) {
    put(key, unwrapped(value));
    return this;
  }

  /** The same values with dotted keys in place of nesting, and lists as JSON text. */
  public Fields flattened() {
    var flat = new Fields();
    forEach(flat::addLeaves);
    return flat;
  }

  private void addLeaves(String key, @Nullable Object value) {
    if (value instanceof Map<?, ?> nested) {
      nested.forEach((inner, leaf) -> addLeaves(key + "." + inner, leaf));
    } else {
      put(key, value instanceof List<?> list ? Json.line(list) : value);
    }
  }

  static @Nullable Object unwrapped(@Nullable Object value) {
    if (value instanceof OptionalDouble number) {
      return number.isPresent() ? number.getAsDouble() : null;
    }
    return value instanceof Optional<?> optional ? optional.orElse(null) : value;
  }
}
