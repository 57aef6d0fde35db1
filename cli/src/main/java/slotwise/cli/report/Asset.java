package slotwise.cli.report;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** A style sheet or a script that is copied into a page. */
public enum Asset {
  PAGE_STYLE("page.css"),
  PLAYER_STYLE("player.css"),
  FORMAT("format.js"),
  LINES("lines.js"),
  PLAYER("player.js"),
  JOBS("jobs.js"),
  PIPELINES("pipelines.js"),
  UPLOT_LICENCE(Asset.UPLOT_FOLDER + "LICENSE"),
  UPLOT_STYLE(Asset.UPLOT_FOLDER + "dist/uPlot.min.css"),
  UPLOT(Asset.UPLOT_FOLDER + "dist/uPlot.iife.min.js");

  private static final String UPLOT_FOLDER = "/META-INF/resources/webjars/uplot/1.6.30/";

  private final String resource;

  Asset(String resource) {
    this.resource = resource;
  }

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
