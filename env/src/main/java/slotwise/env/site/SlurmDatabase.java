package slotwise.env.site;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import slotwise.env.io.CsvReader;
import slotwise.env.io.TableReader;

/**
 * Reads what sacctmgr shows of the shares and qualities of service that slurm.conf does not hold.
 */
public final class SlurmDatabase {
  public static final String SHOW_SHARES =
      "sacctmgr -P show associations format=Account,User,Share";
  public static final String SHOW_QOS = "sacctmgr -P show qos format=Name,Priority";

  /** A user in an account. The account itself has an empty user. */
  public record Member(String account, String user) {}

  private SlurmDatabase() {}

  /** A member who shares the parent's counts as having one share. */
  public static Map<Member, Integer> shares(Path file) {
    Map<Member, Integer> shares = new LinkedHashMap<>();
    try (TableReader table = open(file, List.of("account", "user", "share"), SHOW_SHARES)) {
      int share = table.column("share");
      while (table.next()) {
        shares.putIfAbsent(
            new Member(
                table.requiredText(table.column("account")), table.text(table.column("user"))),
            table.text(share).equals("parent")
                ? 1
                : (int) table.wholeNumber(share, 0, Integer.MAX_VALUE));
      }
    }
    return shares;
  }

  public static Map<String, Integer> qosPriorities(Path file) {
    Map<String, Integer> priorities = new LinkedHashMap<>();
    try (TableReader table = open(file, List.of("name", "priority"), SHOW_QOS)) {
      while (table.next()) {
        priorities.put(
            table.requiredText(table.column("name")),
            (int) table.wholeNumber(table.column("priority"), 0, Integer.MAX_VALUE));
      }
    }
    return priorities;
  }

  private static TableReader open(Path file, List<String> columns, String command) {
    return CsvReader.withColumns(file, columns, " Make the file with: " + command);
  }
}
