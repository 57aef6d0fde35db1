package slotwise.experiment.config;

import java.util.List;
import slotwise.env.InputException;

/**
 * One config value as it was written, before its {@link Key} gives it a type.
 *
 * @param items the value's text: one item, or several if it is a list
 * @param place where the user wrote it, such as "my.yaml, line 4"
 */
public record Setting(String key, List<String> items, boolean isList, String place) {
  public Setting(String key, String text, String place) {
    this(key, List.of(text), false, place);
  }

  public InputException error(String problem) {
    return new InputException(place + ": " + key + " is " + this + ", but " + problem);
  }

  public Setting withText(String text) {
    return new Setting(key, text, place);
  }

  public boolean is(String word) {
    return !isList && items.get(0).equalsIgnoreCase(word);
  }

  public String text() {
    if (isList) {
      throw error("must be a single value.");
    }
    return items.get(0);
  }

  @Override
  public String toString() {
    return isList ? items.toString() : items.get(0).isEmpty() ? "empty" : items.get(0);
  }
}
