package slotwise.report.html;

import java.util.List;

/** A part of a {@link Page}'s section: a paragraph, a table or a chart. */
public interface Block {
  Html html(Palette palette);

  /** The scripts that bring it to life, in the order they must run. */
  default List<Asset> scripts() {
    return List.of();
  }
}
