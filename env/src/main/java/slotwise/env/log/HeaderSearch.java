package slotwise.env.log;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import slotwise.env.InputException;
import slotwise.env.io.CsvReader;
import slotwise.env.io.CsvReader.Dialect;
import slotwise.env.io.FixedWidthReader;
import slotwise.env.io.InputText;
import slotwise.env.io.TableReader;
import slotwise.env.io.Timestamps;

/** Finds how a table of jobs separates its cells, and which of its rows is the header. */
final class HeaderSearch {
  /** sacct quotes nothing, so a job's name may begin with a quotation mark. */
  private static final List<Dialect> DIALECTS =
      List.of(
          Dialect.COMMAS, Dialect.SEMICOLONS, Dialect.TABS, new Dialect("|", false), Dialect.BARS);

  /** Whatever sacct's --delimiter put beside the Submit column or its time. */
  private static final Pattern DELIMITER =
      Pattern.compile(
          "(?m)(?:Submit|T\\d\\d:\\d\\d:\\d\\d(?![-+.]))([^\\p{Alnum}\\n\"]{1,8})|([^\\p{Alnum}\\n\"]{1,8})Submit$");

  /** What Open XDMoD asks of sacct, which it runs without a header. */
  private static final List<String> XDMOD_LAYOUT =
      List.of(
          ("JobID JobIDRaw Cluster Partition QOS Account Group GID User UID Submit Eligible Start End Elapsed ExitCode"
                  + " State NNodes NCPUS ReqCPUS ReqMem ReqTRES AllocTRES Timelimit NodeList JobName")
              .split(" ", -1));

  private static final Pattern EXIT_CODE = Pattern.compile("\\d+:\\d+");

  private final LogOptions options;

  /** The header, or so far the row that comes closest to being one. */
  private ColumnMap closest;

  HeaderSearch(LogOptions options) {
    this.options = options;
    closest = new ColumnMap(List.of(), options);
  }

  /** The reader of the rows below the header. */
  RowReader open(Path path) {
    String head = InputText.head(path, StandardCharsets.UTF_8);
    TableReader table =
        FixedWidthReader.atHeader(path, head)
            .filter(this::keepIfNamesJobs)
            .or(() -> CsvReader.findHeader(path, dialects(head), this::namesJobs))
            .orElseThrow(() -> new InputException(path + ": " + refusal()));

    if (!closest.isSacct()) {
      return new ColumnReader(table, closest, options);
    }
    return new SacctReader(
        table.separator().isEmpty() ? table : new SacctRows(table), closest, options);
  }

  private List<Dialect> dialects(String head) {
    List<Dialect> dialects = new ArrayList<>(DIALECTS);
    boolean hasHeader = options.header().isEmpty();
    if (!hasHeader) {
      // No row can confirm the separator, and commas are the likeliest to be within a cell.
      Collections.rotate(dialects, 2);
    }
    Matcher beside = DELIMITER.matcher(head);
    if (beside.find()) {
      String found = beside.group(beside.group(1) == null ? 2 : 1);
      String delimiter = found.isBlank() ? found : found.strip();
      // Without a header, || is likelier to be an empty cell than a delimiter.
      if (DIALECTS.stream()
          .map(Dialect::separator)
          .noneMatch(hasHeader ? delimiter::equals : delimiter::contains)) {
        dialects.add(0, new Dialect(delimiter, false));
      }
    }
    return dialects.stream().filter(dialect -> head.contains(dialect.separator())).toList();
  }

  private boolean keepIfNamesJobs(TableReader table) {
    boolean found = namesJobs(table);
    if (!found) {
      table.close();
    }
    return found;
  }

  /** Whether the row names the columns that a job needs, or is a job whose columns are known. */
  private boolean namesJobs(TableReader table) {
    List<String> cells = table.cells();
    List<String> given = givenNames(cells);
    var row = new ColumnMap(given.isEmpty() ? cells : given, options);
    boolean found = cells.size() > given.size() / 2 && row.missing().isEmpty();
    Comparator<ColumnMap> likeness =
        Comparator.<ColumnMap>comparingInt(map -> map.formulas().size())
            .thenComparingInt(map -> map.header().size());
    closest = found || likeness.compare(row, closest) > 0 ? row : closest;
    if (found) {
      table.setHeader(row.header());
      if (!given.isEmpty()) {
        table.putBack();
      }
    }
    return found;
  }

  /** The columns of a row of jobs, if the options or its layout say what they are. */
  private List<String> givenNames(List<String> cells) {
    List<String> given = new ArrayList<>(options.header());
    if (given.isEmpty()) {
      boolean isXdmod =
          cells.size() >= XDMOD_LAYOUT.size()
              && Timestamps.resembles(cells.get(XDMOD_LAYOUT.indexOf("Submit")))
              && EXIT_CODE.matcher(cells.get(XDMOD_LAYOUT.indexOf("ExitCode"))).matches();
      return isXdmod ? XDMOD_LAYOUT : given;
    }
    // sacct --parsable ends each row with a separator.
    if (cells.size() > given.size()
        && cells.get(cells.size() - 1).isEmpty()
        && new ColumnMap(given, options).isSacct()) {
      given.add("");
    }
    return given;
  }

  private String refusal() {
    if (closest.header().isEmpty()) {
      return "this is not a job log in a known format: SWF, sacct, CSV, PBS, LSF, Grid Engine or Batsim.";
    }
    return closest.missing().isEmpty()
        ? "no row has the columns that log.header names. Check that key."
        : closest.refusal();
  }
}
