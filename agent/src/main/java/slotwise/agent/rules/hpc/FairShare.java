package slotwise.agent.rules.hpc;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import slotwise.env.site.ShareTree;
import slotwise.env.site.SlurmConf;
import slotwise.env.site.SlurmSetup;
import slotwise.env.workload.JobLabels;

/**
 * Slurm's fair-share factor of each user in each account, from the processor time that they used.
 */
final class FairShare {
  /** An account, or a user in one. An account without shares of its own is part of its parent. */
  private static final class Member {
    final boolean isUser;
    final int shares;
    final List<Member> children = new ArrayList<>();
    double childrensShares;
    double usage; // Decayed, as of the last update.
    double fresh; // Since then, counting the running jobs as if they had run from second 0.
    double running;
    double level;
    double factor = 1;

    Member(boolean isUser, int shares) {
      this.isUser = isUser;
      this.shares = shares;
    }

    Member add(Member child) {
      children.add(child);
      childrensShares += child.shares == ShareTree.OF_PARENT ? 0 : child.shares;
      return child;
    }

    /** A child's part of the shares of all the children. */
    double partOf(Member child) {
      return child.shares == 0 ? 0 : child.shares / childrensShares;
    }
  }

  private static final Comparator<Member> HIGHEST_LEVEL =
      Comparator.<Member>comparingDouble(member -> -member.level)
          .thenComparing(member -> !member.isUser);

  private final SlurmConf.Priorities settings;
  private final ShareTree tree;
  private final Member root = new Member(false, 1);
  private final Map<Integer, Member> accounts = new HashMap<>();
  private final Map<Long, Member> users = new HashMap<>();
  private long updated;

  // While users are ranked.
  private int unranked;
  private int rank;

  FairShare(SlurmSetup setup) {
    settings = setup.conf().priorities();
    tree = setup.shares();
    // An account without users has shares too, so it must be there.
    IntStream.range(0, tree.accounts().size()).forEach(this::account);
    tree.users().forEach(this::add);
    update(0);
  }

  /** From 0 to 1, as of the last update. */
  double factor(JobLabels job) {
    return userOf(job).factor;
  }

  void started(JobLabels job, double processors, long now) {
    Member user = userOf(job);
    user.running += processors;
    user.fresh -= processors * (double) (now - updated);
  }

  void finished(JobLabels job, double processors, long start, long now) {
    started(job, -processors, settings.chargesAtEnd() ? now : Math.max(start, updated));
  }

  void update(long now) {
    double elapsed = (double) (now - updated);
    double halfLives = settings.halfLife() == 0 ? 0 : elapsed / (double) settings.halfLife();
    double decay = Math.pow(0.5, halfLives);
    double freshDecay = halfLives == 0 ? 1 : (1 - decay) / (halfLives * Math.log(2));
    updated = now;
    for (Member user : users.values()) {
      user.usage = user.usage * decay + (user.fresh + user.running * elapsed) * freshDecay;
      user.fresh = 0;
    }
    sumUsage(root);
    if (settings.usesFairTree()) {
      unranked = users.size();
      rank = unranked;
      rankBelow(List.of(root), false);
    } else {
      scoreClassically(root, 1, root.usage > 0 ? 1 : 0);
    }
  }

  private static double sumUsage(Member member) {
    if (!member.isUser) {
      member.usage = 0;
      for (Member child : member.children) {
        member.usage += sumUsage(child);
      }
    }
    return member.usage;
  }

  /**
   * Fair Tree walks the tree depth first, taking siblings by their shares over their usage, and
   * ranks the users as it meets them. Users who tie share a rank, accounts that tie pool their
   * children, and a user who ties with an account shares the rank of its first user.
   */
  private void rankBelow(List<Member> parents, boolean firstTies) {
    List<Member> siblings = new ArrayList<>();
    for (Member parent : parents) {
      parent.children.forEach(child -> child.level = levelOf(child, parent));
      siblings.addAll(parent.children);
    }
    siblings.sort(HIGHEST_LEVEL);
    for (int from = 0, to = 1; from < siblings.size(); from = to++) {
      Member first = siblings.get(from);
      boolean ties = from == 0 ? firstTies : siblings.get(from - 1).level == first.level;
      if (first.isUser) {
        rank = ties ? rank : unranked;
        first.factor = (double) rank / users.size();
        unranked--;
      } else {
        while (to < siblings.size() && siblings.get(to).level == first.level) {
          to++;
        }
        rankBelow(siblings.subList(from, to), ties);
      }
    }
  }

  private static double levelOf(Member child, Member parent) {
    if (child.shares == 0) {
      return 0;
    }
    return child.shares == ShareTree.OF_PARENT || child.usage <= 0
        ? Double.POSITIVE_INFINITY
        : parent.partOf(child) / (child.usage / parent.usage);
  }

  /**
   * The factor is 2^(-usage / share), where both are parts of the whole cluster's. Below the top
   * accounts, a member's usage is drawn towards its parent's.
   */
  @SuppressWarnings("ReferenceEquality")
  private void scoreClassically(Member member, double share, double usage) {
    member.factor = share == 0 ? 0 : Math.pow(2, -usage / share);
    for (Member child : member.children) {
      if (child.shares == ShareTree.OF_PARENT) {
        child.factor = member.factor;
      } else {
        double part = member.partOf(child);
        double own = root.usage > 0 ? child.usage / root.usage : 0;
        scoreClassically(child, share * part, member == root ? own : own + (usage - own) * part);
      }
    }
  }

  private Member userOf(JobLabels job) {
    Member known = users.get(key(job.request().account(), job.tenant()));
    return known != null
        ? known
        : add(new ShareTree.User(job.request().account(), job.tenant(), 1));
  }

  private Member add(ShareTree.User user) {
    Member member = account(user.account()).add(new Member(true, user.shares()));
    users.put(key(user.account(), user.user()), member);
    return member;
  }

  private Member account(int number) {
    Member account = number == ShareTree.TOP ? root : accounts.get(number);
    if (account == null) {
      ShareTree.Account listed =
          number < tree.accounts().size()
              ? tree.accounts().get(number)
              : new ShareTree.Account(ShareTree.TOP, 1);
      Member parent = account(listed.parent());
      account =
          listed.shares() == ShareTree.OF_PARENT
              ? parent
              : parent.add(new Member(false, listed.shares()));
      accounts.put(number, account);
    }
    return account;
  }

  private static long key(int account, int user) {
    return ((long) account << Integer.SIZE) + user;
  }
}
