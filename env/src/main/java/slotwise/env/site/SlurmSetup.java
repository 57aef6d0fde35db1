package slotwise.env.site;

import java.util.List;

/**
 * All that the slurm rule knows of a site, by numbers and not by names.
 *
 * @param partitions by the cluster's numbers for them
 * @param qosPriorities by the number of the quality of service
 * @param associations every user of every account, as Slurm's database would list them
 * @param uptime the seconds for which the controller's clocks have run when the first job arrives
 */
public record SlurmSetup(
    SlurmConf conf,
    List<Rank> partitions,
    List<Integer> qosPriorities,
    List<Association> associations,
    long uptime) {
  public static final SlurmSetup DEFAULTS =
      new SlurmSetup(SlurmConf.DEFAULTS, List.of(), List.of(), List.of(), 0);

  /** A partition's PriorityTier and PriorityJobFactor. */
  public record Rank(int tier, int jobFactor) {}

  /** A user in an account, with the fair shares of both. */
  public record Association(int account, int user, int accountShares, int userShares) {}

  public SlurmSetup withConf(SlurmConf other) {
    return new SlurmSetup(other, partitions, qosPriorities, associations, uptime);
  }

  /** The same with changes to slurm.conf, such as bf_interval=10. */
  public SlurmSetup with(List<String> changes) {
    return withConf(conf.with(changes, "slurm.conf"));
  }

  public SlurmSetup withUptime(long seconds) {
    return new SlurmSetup(conf, partitions, qosPriorities, associations, seconds);
  }
}
