package slotwise.experiment.chart;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import slotwise.experiment.result.Estimate;

/**
 * Bars, one for each series in each category.
 *
 * @param note how to read it, or nothing
 * @param series one value for each category, none of them negative, by the name of the series
 */
public record BarChart(
    String title,
    String note,
    String categoryLabel,
    List<String> categories,
    Map<String, List<Estimate>> series)
    implements Chart {
  public BarChart(String title, String note, String categoryLabel, List<String> categories) {
    this(title, note, categoryLabel, categories, new LinkedHashMap<>());
  }

  public void add(String name, List<Estimate> values) {
    series.put(name, values);
  }
}
