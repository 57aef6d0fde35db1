package slotwise.experiment.result;

import java.util.ArrayList;
import java.util.List;

/** A list of single numbers, each with a key for programs and a label for people. */
public final class Figures {
  private final Fields data = new Fields();
  private final List<List<String>> rows = new ArrayList<>();

  /** Only the table is rounded. */
  public Figures add(String key, String label, Number value, int decimals) {
    data.put(key, value);
    rows.add(List.of(label, Numbers.fixed(value.doubleValue(), decimals)));
    return this;
  }

  public Summary summary() {
    return new Summary(List.of(Summary.Paragraph.of(new Table("", 0, rows))), data);
  }
}
