package slotwise.env.log;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Where a file holds each field that was read, and its columns that were not. */
public record ColumnUse(Map<LogField, String> used, List<String> unused) {
  public ColumnUse {
    used = Collections.unmodifiableMap(new TreeMap<>(used));
    unused = List.copyOf(unused);
  }

  /** From the names of fields and their sources, as in "ID=job_number; USER=owner". */
  static ColumnUse of(String sources, String unused) {
    Map<LogField, String> used = new HashMap<>();
    for (String source : sources.split("; ", -1)) {
      String[] sides = source.split("=", 2);
      used.put(LogField.valueOf(sides[0]), sides[1]);
    }
    return new ColumnUse(used, List.of(unused.split(", ", -1)));
  }
}
