package slotwise.env.workload;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import slotwise.env.io.TableReader;

/**
 * Reads the optional columns of a job file that make up {@link JobLabels}. Any cell may be empty.
 */
public final class LabelColumns {
  public static final List<String> NAMES = List.of("tenant", "app", "instance", "tags", "needs");

  private static final Pattern LIST_SEPARATOR =
      Pattern.compile("[\\s,;|]+", Pattern.UNICODE_CHARACTER_CLASS);
  private static final int MAX_INSTANCE = 1_000_000;

  private final TableReader table;
  private final int tenantColumn;
  private final int appColumn;
  private final int instanceColumn;
  private final int tagsColumn;
  private final int needsColumn;
  private final Map<String, Integer> tenants = new HashMap<>();
  private final Map<String, Integer> apps = new HashMap<>();
  private final Map<JobLabels, JobLabels> shared = new HashMap<>();

  LabelColumns(TableReader table) {
    this.table = table;
    tenantColumn = table.column("tenant");
    appColumn = table.column("app");
    instanceColumn = table.column("instance");
    tagsColumn = table.column("tags");
    needsColumn = table.column("needs");
  }

  /** The current row's labels. Tenants and apps are numbered as they first appear. */
  JobLabels read() {
    String app = table.text(appColumn);
    var labels =
        new JobLabels(
            number(tenants, table.text(tenantColumn)),
            app.isEmpty() ? JobLabels.NO_APP : number(apps, app),
            instance(),
            names(tagsColumn),
            names(needsColumn));
    return shared.computeIfAbsent(labels, first -> first);
  }

  private int instance() {
    String cell = table.text(instanceColumn);
    if (cell.equalsIgnoreCase("task")) {
      return JobLabels.TASK;
    }
    return cell.isEmpty() ? 0 : (int) table.wholeNumber(instanceColumn, 0, MAX_INSTANCE);
  }

  private List<String> names(int column) {
    String cell = table.text(column);
    return cell.isEmpty()
        ? List.of()
        : LIST_SEPARATOR.splitAsStream(cell).filter(name -> !name.isEmpty()).toList();
  }

  private static int number(Map<String, Integer> known, String name) {
    return known.computeIfAbsent(
        Normalizer.normalize(name, Normalizer.Form.NFKC), unused -> known.size());
  }
}
