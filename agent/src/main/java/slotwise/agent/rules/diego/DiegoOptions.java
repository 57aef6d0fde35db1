package slotwise.agent.rules.diego;

/**
 * The settings of Cloud Foundry's auctioneer.
 *
 * @param containers container slots on each machine
 * @param startingWeight the score for each container that starts on a machine in this tick
 * @param indexWeight the score for each step of a machine's index in its zone, which packs
 *     instances on the first
 * @param proxyMemory added to an instance's memory when scoring
 * @param maxStarts the most starts in one tick over the whole cluster
 * @param allTasks whether every job counts as a one-off task
 */
public record DiegoOptions(
    int containers,
    double startingWeight,
    double indexWeight,
    int proxyMemory,
    int maxStarts,
    boolean allTasks) {
  public static final DiegoOptions DEFAULT =
      new DiegoOptions(250, 0.25, 0, 0, Integer.MAX_VALUE, false);
}
