package slotwise.experiment.sweep;

import java.util.ArrayList;
import java.util.List;
import slotwise.env.InputException;

/** A config key and the values that a sweep gives it, as they were typed. */
record SweepAxis(String key, List<String> values) {
  /** Reads KEY=A,B,C. Commas inside brackets belong to a list value. */
  static SweepAxis parse(String text) {
    int equals = text.indexOf('=');
    if (equals < 1) {
      throw error(text, "write KEY=A,B,C, such as workload.arrivalRate=0.3,0.7.");
    }
    List<String> values = new ArrayList<>();
    int depth = 0;
    int start = equals + 1;
    for (int at = start; at <= text.length() && depth >= 0; at++) {
      char next = at < text.length() ? text.charAt(at) : ',';
      depth += next == '[' ? 1 : next == ']' ? -1 : 0;
      if (next == ',' && depth == 0) {
        values.add(text.substring(start, at).strip());
        start = at + 1;
      }
    }
    if (depth != 0) {
      throw error(text, "its brackets do not match. Write lists as network.hidden=[32,32],[64].");
    }
    if (values.contains("")) {
      throw error(text, "a value is empty. Write KEY=A,B,C.");
    }
    return new SweepAxis(text.substring(0, equals).strip(), List.copyOf(values));
  }

  private static InputException error(String text, String problem) {
    return new InputException("--vary " + text + ": " + problem);
  }
}
