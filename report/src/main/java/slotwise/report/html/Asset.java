package slotwise.report.html;

import slotwise.env.io.Resources;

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
    return Resources.text(Asset.class, resource).replace("\r\n", "\n");
  }
}
