package slotwise.report.html;

import com.google.gson.Gson;

/** An HTML element. Text and attribute values are always escaped, so users' names stay text. */
public final class Html implements Block {
  private final String tag;
  private final StringBuilder attributes = new StringBuilder();
  private final StringBuilder content = new StringBuilder();

  private Html(String tag) {
    this.tag = tag;
  }

  public static Html of(String tag) {
    return new Html(tag);
  }

  public static Html of(String tag, String classes) {
    return of(tag).with("class", classes);
  }

  public static Html paragraph(String text) {
    return of("p").text(text);
  }

  /** Data for a script. Gson writes angle brackets as escapes, so no text can end the element. */
  static Html data(Object value) {
    return of("script").with("type", "application/json").trusted(new Gson().toJson(value));
  }

  /** A chart with its title, and a note on how to read it unless that is empty. */
  static Html figure(String classes, String title, String note) {
    Html caption = of("figcaption").add(of("h3").text(title));
    return of("figure", classes).add(note.isEmpty() ? caption : caption.add(paragraph(note)));
  }

  /** A frame that scrolls sideways on a narrow screen, by keyboard too. */
  static Html scroller(String label, Html wide) {
    return of("div", "scroller")
        .with("tabindex", 0)
        .with("role", "group")
        .with("aria-label", label)
        .add(wide);
  }

  public Html with(String attribute, Object value) {
    attributes
        .append(' ')
        .append(attribute)
        .append("=\"")
        .append(escape(value.toString()))
        .append('"');
    return this;
  }

  public Html text(String text) {
    return trusted(escape(text));
  }

  /** Appends the child as it is now. */
  public Html add(Html child) {
    return trusted(child.toString());
  }

  /** Only for Slotwise's own markup, styles and scripts. */
  Html trusted(String markup) {
    content.append(markup);
    return this;
  }

  @Override
  public Html html(Palette palette) {
    return this;
  }

  @Override
  public String toString() {
    return "<" + tag + attributes + ">" + content + "</" + tag + ">";
  }

  private static String escape(String text) {
    return text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }
}
