package slotwise.report.html;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Gives each series one look throughout a page: a colour, and a dash or hatching to match. */
public final class Palette {
  /** The style sheet has this many colours. With the dashes, no two of 40 lines look alike. */
  private static final int COLOURS = 8;

  private static final List<List<Integer>> DASHES =
      List.of(List.of(), List.of(7, 4), List.of(2, 3), List.of(9, 3, 2, 3), List.of(14, 4));

  private final Map<String, Integer> places = new HashMap<>();

  String colourClass(String series) {
    return "colour" + place(series) % COLOURS;
  }

  List<Integer> dash(String series) {
    return DASHES.get(place(series) % DASHES.size());
  }

  private int place(String series) {
    places.putIfAbsent(series, places.size());
    return Objects.requireNonNull(places.get(series));
  }
}
