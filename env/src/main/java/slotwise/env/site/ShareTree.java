package slotwise.env.site;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Slurm's accounts and their users, with the fair shares of each, by numbers and not by names.
 *
 * @param accounts by their numbers
 * @param users every user of every account, since the idle ones count in the ranks too
 */
public record ShareTree(List<Account> accounts, List<User> users) {
  /** Stands for the parent of an account at the top. */
  public static final int TOP = -1;

  /** Stands for the shares of an account or a user that has none of its own: Fairshare=parent. */
  public static final int OF_PARENT = -1;

  /** The name of the account at the top, and of a user that it has on every cluster. */
  private static final String ROOT = "root";

  /** Only the user root, which is nobody's number. */
  public static final ShareTree EMPTY = new ShareTree(List.of(), List.of(new User(TOP, -1, 1)));

  public record Account(int parent, int shares) {}

  public record User(int account, int user, int shares) {}

  /**
   * Whoever the database does not list has one share, and such an account lies right below root.
   *
   * @param accountNames those that have numbers already, as a log's do. Others get the next ones.
   * @param active the users who have jobs, in each of their accounts
   */
  public static ShareTree of(
      Map<SlurmDatabase.Member, SlurmDatabase.Share> database,
      List<String> accountNames,
      List<String> userNames,
      List<SlurmDatabase.Member> active) {
    var one = new SlurmDatabase.Share(1, "");
    Map<String, Integer> accounts = new LinkedHashMap<>();
    Map<String, Integer> users = new HashMap<>();
    accountNames.forEach(name -> number(name, accounts));
    userNames.forEach(name -> number(name, users));
    database.forEach((member, share) -> number(member.account(), accounts));
    List<User> members =
        Stream.of(
                active.stream(),
                database.keySet().stream().filter(member -> !member.user().isEmpty()),
                Stream.of(new SlurmDatabase.Member(ROOT, ROOT)))
            .flatMap(Function.identity())
            .distinct()
            .map(
                member ->
                    new User(
                        number(member.account(), accounts),
                        number(member.user(), users),
                        database.getOrDefault(member, one).shares()))
            .toList();
    List<Account> tree = new ArrayList<>();
    for (String name : accounts.keySet()) {
      SlurmDatabase.Share share = database.getOrDefault(new SlurmDatabase.Member(name, ""), one);
      tree.add(
          name.equals(ROOT)
              ? new Account(TOP, OF_PARENT)
              : new Account(
                  share.parent().isEmpty() ? TOP : accounts.getOrDefault(share.parent(), TOP),
                  share.shares()));
    }
    return new ShareTree(List.copyOf(tree), members);
  }

  private static int number(String name, Map<String, Integer> numbers) {
    return numbers.computeIfAbsent(name, unused -> numbers.size());
  }
}
