package slotwise.report.html;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** A style sheet or a script that is copied into a page. */
public record Asset(String resource) {
  private static final String UPLOT_FOLDER = "/META-INF/resources/webjars/uplot/1.6.30/";

  static final Asset PAGE_STYLE = new Asset("page.css");
  static final Asset PLAYER_STYLE = new Asset("player.css");
  static final Asset FORMAT = new Asset("format.js");
  static final Asset LINES = new Asset("lines.js");
  static final Asset PLAYER = new Asset("player.js");
  static final Asset UPLOT_LICENCE = new Asset(UPLOT_FOLDER + "LICENSE");
  static final Asset UPLOT_STYLE = new Asset(UPLOT_FOLDER + "dist/uPlot.min.css");
  static final Asset UPLOT = new Asset(UPLOT_FOLDER + "dist/uPlot.iife.min.js");

  /** Lines end as a browser's parser leaves them, since a script is allowed by its digest. */
  String text() {
    try (InputStream in =
        Objects.requireNonNull(Asset.class.getResourceAsStream(resource), resource)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
