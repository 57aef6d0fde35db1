package slotwise.env.hpc;

/** Refuses the events that cannot be true of a {@link LogState}. */
final class BadEvents {
  private BadEvents() {}

  static void require(boolean holds, String problem) {
    if (!holds) {
      throw badEvent(problem);
    }
  }

  static IllegalArgumentException badEvent(String problem) {
    return new IllegalArgumentException("Bad event: " + problem + ".");
  }
}
