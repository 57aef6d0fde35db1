package slotwise.env.site;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import slotwise.env.InputException;
import slotwise.env.io.CsvReader;
import slotwise.env.io.TableReader;

/**
 * Reads what sacctmgr shows of the shares and qualities of service that slurm.conf does not hold.
 */
public final class SlurmDatabase {
  public static final String SHOW_SHARES =
      "sacctmgr -P show associations format=Account,User,Share,ParentName";
  public static final String SHOW_QOS = "sacctmgr -P show qos format=Name,Priority";

  private static final int MOST_DEPTH = 100;

  /** A user in an account. The account itself has an empty user. */
  public record Member(String account, String user) {}

  /**
   * What the database holds of a member.
   *
   * @param shares a count, or {@link ShareTree#OF_PARENT}
   * @param parent the account above an account, if the file says
   */
  public record Share(int shares, String parent) {}

  private SlurmDatabase() {}

  public static Map<Member, Share> shares(Path file) {
    Map<Member, Share> shares = new LinkedHashMap<>();
    try (TableReader table = open(file, List.of("account", "user", "share"), SHOW_SHARES)) {
      int share = table.column("share");
      int parent = Math.max(table.column("parentname"), table.column("par name"));
      while (table.next()) {
        shares.putIfAbsent(
            new Member(
                table.requiredText(table.column("account")), table.text(table.column("user"))),
            new Share(
                table.text(share).equals("parent")
                    ? ShareTree.OF_PARENT
                    : (int) table.wholeNumber(share, 0, Integer.MAX_VALUE),
                table.text(parent)));
      }
    }
    shares.keySet().forEach(member -> requireTop(member.account(), shares, file));
    return shares;
  }

  private static void requireTop(String account, Map<Member, Share> shares, Path file) {
    Share above = shares.get(new Member(account, ""));
    for (int depth = 0; above != null; depth++) {
      if (depth == MOST_DEPTH) {
        throw new InputException(
            "%s: the account %s lies below itself, or below more than %d others. Make the file with: %s"
                .formatted(file, TableReader.quote(account), MOST_DEPTH, SHOW_SHARES));
      }
      above = shares.get(new Member(above.parent(), ""));
    }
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
