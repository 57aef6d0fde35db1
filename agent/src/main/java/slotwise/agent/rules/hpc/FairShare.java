package slotwise.agent.rules.hpc;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import slotwise.env.site.SlurmConf;
import slotwise.env.site.SlurmSetup;
import slotwise.env.workload.JobLabels;

/**
 * Slurm's fair-share factor of each user in each account, from the processor time that they used.
 */
final class FairShare {
  /** An account, or a user in one. */
  private static final class Member {
    final double shares;
    final List<Member> users = new ArrayList<>();
    double usage; // Decayed, as of the last update.
    double fresh; // Since then, counting the running jobs as if they had run from second 0.
    double running;
    double level;
    double factor = 1;

    Member(double shares) {
      this.shares = Math.max(shares, Float.MIN_NORMAL); // No shares must not divide by zero.
    }
  }

  private static final Comparator<Member> HIGHEST_LEVEL =
      Comparator.comparingDouble(member -> -member.level);
  private static final int ROOT = -1;

  private final SlurmConf.Priorities settings;
  private final Map<Integer, Member> accounts = new LinkedHashMap<>();
  private final Map<Long, Member> users = new HashMap<>();
  private long updated;

  FairShare(SlurmSetup setup) {
    settings = setup.conf().priorities();
    // Every cluster has the user root beside its accounts, and it counts in the ranks.
    add(new SlurmSetup.Association(ROOT, ROOT, 1, 1));
    setup.associations().forEach(this::add);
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
    for (Member account : accounts.values()) {
      account.usage = 0;
      for (Member user : account.users) {
        user.usage = user.usage * decay + (user.fresh + user.running * elapsed) * freshDecay;
        user.fresh = 0;
        account.usage += user.usage;
      }
    }
    if (settings.usesFairTree()) {
      rankAsTree();
    } else {
      scoreClassically();
    }
  }

  /**
   * Users are ranked by their account's shares over its usage, and then by their own. Ties share a
   * rank.
   */
  private void rankAsTree() {
    List<Member> ranked = new ArrayList<>(accounts.values());
    setLevels(ranked);
    ranked.sort(HIGHEST_LEVEL);
    int rank = users.size();
    List<Member> tied = new ArrayList<>();
    for (int i = 0; i < ranked.size(); i++) {
      setLevels(ranked.get(i).users);
      tied.addAll(ranked.get(i).users);
      if (i + 1 == ranked.size() || ranked.get(i + 1).level != ranked.get(i).level) {
        tied.sort(HIGHEST_LEVEL);
        for (int u = 0; u < tied.size(); u++, rank--) {
          boolean ties = u > 0 && tied.get(u).level == tied.get(u - 1).level;
          tied.get(u).factor = ties ? tied.get(u - 1).factor : (double) rank / users.size();
        }
        tied.clear();
      }
    }
  }

  private static void setLevels(List<Member> siblings) {
    double shares = sum(siblings, member -> member.shares);
    double usage = sum(siblings, member -> member.usage);
    for (Member member : siblings) {
      member.level =
          member.usage > 0
              ? member.shares / shares / (member.usage / usage)
              : Double.POSITIVE_INFINITY;
    }
  }

  /** 2^(-usage / share), where a user's usage is drawn towards the account's. */
  private void scoreClassically() {
    double allShares = sum(accounts.values(), account -> account.shares);
    double allUsage = Math.max(Double.MIN_NORMAL, sum(accounts.values(), account -> account.usage));
    for (Member account : accounts.values()) {
      double userShares = sum(account.users, user -> user.shares);
      for (Member user : account.users) {
        double part = user.shares / userShares;
        double usage = (user.usage + (account.usage - user.usage) * part) / allUsage;
        user.factor = Math.pow(2, -usage / (part * account.shares / allShares));
      }
    }
  }

  private static double sum(Collection<Member> members, ToDoubleFunction<Member> amount) {
    double sum = 0;
    for (Member member : members) {
      sum += amount.applyAsDouble(member);
    }
    return sum;
  }

  private Member userOf(JobLabels job) {
    Member known = users.get(key(job.request().account(), job.tenant()));
    return known != null
        ? known
        : add(new SlurmSetup.Association(job.request().account(), job.tenant(), 1, 1));
  }

  private Member add(SlurmSetup.Association association) {
    var user = new Member(association.userShares());
    users.put(key(association.account(), association.user()), user);
    accounts
        .computeIfAbsent(association.account(), unused -> new Member(association.accountShares()))
        .users
        .add(user);
    return user;
  }

  private static long key(int account, int user) {
    return ((long) account << Integer.SIZE) + user;
  }
}
