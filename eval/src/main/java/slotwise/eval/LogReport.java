package slotwise.eval;

import java.util.Map;
import java.util.Objects;
import slotwise.env.hpc.PreparedLog;

/**
 * What a comparison on a log adds.
 *
 * @param figures by the name of the policy
 */
public record LogReport(PreparedLog replay, Map<String, LogFigures> figures) {
  public LogFigures of(Comparison.Result result) {
    return Objects.requireNonNull(figures.get(result.policy()));
  }
}
