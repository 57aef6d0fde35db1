package slotwise.env.site;

import java.util.List;

/**
 * All that the slurm rule knows of a site, by numbers and not by names.
 *
 * @param partitions by the cluster's numbers for them
 * @param qosPriorities by the number of the quality of service
 * @param uptime the seconds for which the controller's clocks have run when the first job arrives
 */
public record SlurmSetup(
    SlurmConf conf,
    List<Rank> partitions,
    List<Integer> qosPriorities,
    ShareTree shares,
    long uptime) {
  public static final SlurmSetup DEFAULTS =
      new SlurmSetup(SlurmConf.DEFAULTS, List.of(), List.of(), ShareTree.EMPTY, 0);

  /** A partition's PriorityTier and PriorityJobFactor. */
  public record Rank(int tier, int jobFactor) {}

  public SlurmSetup withConf(SlurmConf other) {
    return new SlurmSetup(other, partitions, qosPriorities, shares, uptime);
  }

  /** The same with changes to slurm.conf, such as bf_interval=10. */
  public SlurmSetup with(List<String> changes) {
    return withConf(conf.with(changes, "slurm.conf"));
  }

  public SlurmSetup withUptime(long seconds) {
    return new SlurmSetup(conf, partitions, qosPriorities, shares, seconds);
  }
}
