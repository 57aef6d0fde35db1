package slotwise.cli.report;

import java.util.List;

/**
 * A replay that can be stepped and played.
 *
 * @param script draws this kind of environment
 * @param data what that script reads, to be written as JSON
 */
public record Player(String title, String note, Asset script, Object data) implements Block {
  /** No policy's part of a replay has more decisions, so that the page stays small. */
  public static final int MOST_FRAMES = 600;

  /** A probability to three decimals, which is all that a replay shows. */
  public static float rounded(double probability) {
    return (float) Math.round(1_000 * probability) / 1_000;
  }

  /** Stands in for a replay that would not show what was measured. */
  public static Block unrepeatable(String policy) {
    return Html.paragraph(
        "There is no replay, because "
            + policy
            + " acted differently when its episode was run again. A rule must draw only from the random generator that it is given, and forget each episode in beginEpisode.");
  }

  @Override
  public Html html(Palette palette) {
    return Html.figure("wide replay", title, note)
        .add(Html.data(data))
        .add(Html.of("noscript").text("The replay needs JavaScript."));
  }

  @Override
  public List<Asset> scripts() {
    return List.of(Asset.FORMAT, Asset.PLAYER, script);
  }
}
