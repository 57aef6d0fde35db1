package slotwise.env.log;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A product of columns and a constant, such as "num_gpu * gpu_milli / 1000". One without columns
 * says that the file does not hold the field.
 */
public record ColumnFormula(List<String> columns, double factor) {
  public static final ColumnFormula NONE = new ColumnFormula(List.of(), 0);

  private static final Pattern BEFORE_OPERATOR =
      Pattern.compile("\\*|(?=/\\s*[\\d.]+\\s*(?:$|[*/]))");
  private static final Pattern CONSTANT = Pattern.compile("(/?)\\s*(\\d{1,15}(?:\\.\\d{1,15})?)");

  public ColumnFormula {
    columns = List.copyOf(columns);
  }

  /** Empty unless the text names a column and multiplies or divides it by positive numbers. */
  public static Optional<ColumnFormula> parse(String text) {
    List<String> columns = new ArrayList<>();
    double factor = 1;
    for (String term : BEFORE_OPERATOR.split(text, -1)) {
      Matcher constant = CONSTANT.matcher(term.strip());
      if (constant.matches()) {
        double value = Double.parseDouble(constant.group(2));
        factor = constant.group(1).isEmpty() ? factor * value : factor / value;
      } else {
        columns.add(term.strip());
      }
    }
    boolean valid =
        !columns.isEmpty() && !columns.contains("") && factor > 0 && Double.isFinite(factor);
    return valid ? Optional.of(new ColumnFormula(columns, factor)) : Optional.empty();
  }

  /** As a user would write it. */
  String text() {
    String product = String.join(" * ", columns);
    String constant =
        BigDecimal.valueOf(factor < 1 ? 1 / factor : factor)
            .round(MathContext.DECIMAL32)
            .stripTrailingZeros()
            .toPlainString();
    return factor == 1 ? product : product + (factor < 1 ? " / " : " * ") + constant;
  }
}
