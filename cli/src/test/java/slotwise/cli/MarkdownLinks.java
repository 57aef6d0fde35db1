package slotwise.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** The links of one Markdown page, and the anchors that GitHub gives its headings. */
final class MarkdownLinks extends AbstractVisitor {
  private final List<String> links = new ArrayList<>();
  private final Set<String> anchors = new HashSet<>();

  /** The relative links, in all pages below the root, that lead to no file or heading there. */
  static List<String> dead(Path root) throws IOException {
    Path top = root.toRealPath();
    List<Path> pages;
    try (Stream<Path> files = Files.walk(top)) {
      pages =
          files
              .filter(file -> top.relativize(file).toString().matches("(?!(.*/)?target/).*\\.md"))
              .toList();
    }
    assertThat(pages).contains(top.resolve("README.md"));
    var dead = new ArrayList<String>();
    for (Path page : pages) {
      for (String link : read(page).links) {
        URI uri = URI.create(link);
        if (!uri.isAbsolute() && !leadsSomewhere(uri, page, top)) {
          dead.add(top.relativize(page) + ": " + link);
        }
      }
    }
    return dead;
  }

  private static boolean leadsSomewhere(URI link, Path page, Path top) throws IOException {
    Path file = link.getPath().isEmpty() ? page : page.resolveSibling(link.getPath()).normalize();
    return file.startsWith(top)
        && Files.exists(file)
        && (link.getFragment() == null || read(file).anchors.contains(link.getFragment()));
  }

  private static MarkdownLinks read(Path page) throws IOException {
    var found = new MarkdownLinks();
    Parser.builder().build().parse(Files.readString(page)).accept(found);
    return found;
  }

  @Override
  public void visit(Link link) {
    links.add(link.getDestination());
    visitChildren(link);
  }

  @Override
  public void visit(Image image) {
    links.add(image.getDestination());
  }

  @Override
  public void visit(Heading heading) {
    String title = TextContentRenderer.builder().build().render(heading).strip();
    String anchor = title.toLowerCase(Locale.ROOT).replaceAll("(?U)[^\\w -]", "").replace(' ', '-');
    String unique = anchor;
    for (int repeat = 1; !anchors.add(unique); repeat++) {
      unique = anchor + "-" + repeat;
    }
    visitChildren(heading);
  }
}
