package slotwise.env.site;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import slotwise.env.InputException;
import slotwise.env.node.NodeLayout;

/** Expands Slurm's short form for a list of nodes, such as c[01-03,7],rack[1-2]n[1-4]. */
public final class HostList {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,15})(?:-(\\d{1,15}))?");
  private static final int MAX_NAME = 1_000;

  private HostList() {}

  /** Refuses a list that is malformed, or longer than a cluster may be, with this error. */
  public static List<String> expand(String list, Function<String, InputException> error) {
    List<String> names = new ArrayList<>();
    int from = 0;
    boolean inBrackets = false;
    for (int at = 0; at <= list.length(); at++) {
      char c = at < list.length() ? list.charAt(at) : ',';
      inBrackets = c == '[' || (inBrackets && c != ']' && at < list.length());
      if (c == ',' && !inBrackets) {
        if (at > from && !add("", list.substring(from, at), names)) {
          throw error.apply(
              "%.60s is not a list of at most %d nodes, such as c[1-8,12],g1."
                  .formatted(list, NodeLayout.MAX_NODES));
        }
        from = at + 1;
      }
    }
    return names;
  }

  private static boolean add(String prefix, String rest, List<String> names) {
    int open = rest.indexOf('[');
    int close = rest.indexOf(']');
    if (open < 0 || close < open || prefix.length() > MAX_NAME) {
      names.add(prefix + rest);
      return open < 0 && close < 0 && names.size() <= NodeLayout.MAX_NODES;
    }
    for (String item : rest.substring(open + 1, close).split(",", -1)) {
      Matcher range = RANGE.matcher(item);
      if (!range.matches()) {
        return false;
      }
      long first = Long.parseLong(range.group(1));
      long last = range.group(2) == null ? first : Long.parseLong(range.group(2));
      if (last < first) {
        return false;
      }
      for (long number = first; number <= last; number++) {
        String digits = Long.toString(number);
        String zeros = "0".repeat(Math.max(0, range.group(1).length() - digits.length()));
        if (!add(
            prefix + rest.substring(0, open) + zeros + digits, rest.substring(close + 1), names)) {
          return false;
        }
      }
    }
    return true;
  }
}
