package slotwise.experiment.chart;

/** What a picture shows. How it is drawn is up to the report. */
public sealed interface Chart permits LineChart, BarChart, Replay, Chart.Omitted {
  /** Stands in for a picture that cannot be made truthfully, and says why. */
  record Omitted(String reason) implements Chart {}
}
