package slotwise.report.sweep;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Headings for figures that a sweep's folder knows only by their keys in JSON. */
final class FigureNames {
  static final String UNITS =
      "Times are in ticks for a cluster and in seconds for a log. Rates and utilisation are shares of 1.";

  private static final Pattern SIZE_CLASS = Pattern.compile("size(\\d+)(to(\\d+))?\\.(.*)");
  private static final Pattern APPLICATION = Pattern.compile("applications\\.(.*)\\.(\\w+)");
  private static final Map<String, String> UNCLEAR =
      Map.of(
          "maxWait", "longest wait",
          "versusBest", "score minus the best rule's",
          "jobs", "jobs or requests",
          "goodput", "requests in time each second",
          "highestLoad", "requests a second at 1% missed");

  private FigureNames() {}

  /** Such as "p99 latency in ms" for p99LatencyMs. An application's name stays as it is. */
  static String inWords(String key) {
    Matcher size = SIZE_CLASS.matcher(key);
    if (size.matches()) {
      String upTo = size.group(3) == null ? "" : " to " + size.group(3);
      return inWords(size.group(4)) + " of size " + size.group(1) + upTo;
    }
    Matcher application = APPLICATION.matcher(key);
    if (application.matches()) {
      return inWords(application.group(2)) + " of " + application.group(1);
    }
    String words = key.replaceFirst("Ms$", "InMs").replaceAll("\\.|(?=[A-Z])", " ");
    return UNCLEAR.getOrDefault(key, words.toLowerCase(Locale.ROOT));
  }
}
