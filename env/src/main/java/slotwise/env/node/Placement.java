package slotwise.env.node;

/** How a job's nodes are chosen among those that have room for it. */
public enum Placement {
  /**
   * As Slurm's cons_tres does without a topology: of the nodes with the lowest weight, the smallest
   * run of neighbours that holds the job, or else the largest runs.
   */
  CONSECUTIVE,
  /** The first nodes in the cluster's order. */
  FIRST_FIT,
  /** The nodes with the fewest free processors. */
  BEST_FIT,
  /** The nodes with the most free processors. */
  LEAST_LOADED
}
