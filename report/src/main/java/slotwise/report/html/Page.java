package slotwise.report.html;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import slotwise.env.Sha256;
import slotwise.env.io.WholeFile;

/** A report as one HTML file that needs no other file and no network. */
public final class Page {
  private final String title;
  private final String subtitle;
  private final Palette palette = new Palette();
  private final Html contents = Html.of("nav").with("aria-label", "Sections");
  private final Html main = Html.of("main");
  private final Set<Asset> scripts = new LinkedHashSet<>();

  public Page(String title, String subtitle) {
    this.title = title;
    this.subtitle = subtitle;
  }

  /** Gives these series the first colours, whichever chart comes first. */
  public Page colouringFirst(List<String> series) {
    series.forEach(palette::colourClass);
    return this;
  }

  /** The first sentence is the headline. */
  public Page verdict(List<String> sentences) {
    Html box = Html.of("div", "verdict");
    sentences.forEach(sentence -> box.add(Html.paragraph(sentence)));
    return section("Verdict", box);
  }

  public Page section(String heading, Block... blocks) {
    return section(heading, List.of(blocks));
  }

  /** Charts next to each other share a row on a wide screen. An empty section is left out. */
  public Page section(String heading, List<? extends Block> blocks) {
    if (blocks.isEmpty()) {
      return this;
    }
    String id = heading.toLowerCase(Locale.ROOT).replaceAll("\\W+", "-");
    contents.add(Html.of("a").with("href", "#" + id).text(heading));
    Html section = Html.of("section").with("id", id).add(Html.of("h2").text(heading));
    for (Block block : blocks) {
      section.add(block.html(palette));
      scripts.addAll(block.scripts());
    }
    main.add(section);
    return this;
  }

  public void write(Path file) {
    WholeFile.writeString(file, text());
  }

  public String text() {
    String script = scripts.stream().map(Asset::text).collect(Collectors.joining("\n"));
    Html header =
        Html.of("header")
            .add(Html.of("h1").text(title))
            .add(Html.paragraph(subtitle))
            .add(contents);
    Html body =
        Html.of("body").add(header).add(main).add(footer()).add(Html.of("script").trusted(script));
    return "<!doctype html>\n"
        + Html.of("html").with("lang", "en").add(head(script)).add(body)
        + "\n";
  }

  /** The browser is told to run this one script, and to fetch nothing. */
  private Html head(String script) {
    byte[] digest = HexFormat.of().parseHex(Sha256.hex(script.getBytes(StandardCharsets.UTF_8)));
    return Html.of("head")
        .trusted(
            """
            <meta charset="utf-8">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%s'">
            <link rel="icon" href="data:,">
            """
                .formatted(Base64.getEncoder().encodeToString(digest)))
        .add(Html.of("title").text(title + " · Slotwise"))
        .add(
            Html.of("style")
                .trusted(Asset.UPLOT_STYLE.text())
                .trusted(Asset.PAGE_STYLE.text())
                .trusted(scripts.contains(Asset.PLAYER) ? Asset.PLAYER_STYLE.text() : ""));
  }

  private static Html footer() {
    return Html.of("footer")
        .add(
            Html.of("details")
                .add(
                    Html.of("summary")
                        .text("Made by Slotwise. Line charts use uPlot, under the MIT licence."))
                .add(Html.of("pre").text(Asset.UPLOT_LICENCE.text())));
  }
}
