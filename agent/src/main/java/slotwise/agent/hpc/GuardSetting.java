package slotwise.agent.hpc;

/**
 * How the oldest job's deadline is set. Policy files store the component's name.
 *
 * @param hours a fixed deadline, or those of {@link #AUTO} or {@link #NONE}
 */
public record GuardSetting(int hours) {
  public static final int MAX_HOURS = 10_000;

  /** The deadline follows the longest wait that EASY would have had on the cluster so far. */
  public static final GuardSetting AUTO = new GuardSetting(-1);

  /** There is no deadline. */
  public static final GuardSetting NONE = new GuardSetting(0);

  public GuardSetting {
    if (hours < -1 || hours > MAX_HOURS) {
      throw new IllegalArgumentException("it declares an absurd guard");
    }
  }

  /** As a config writes it. */
  @Override
  public String toString() {
    return equals(AUTO) ? "auto" : equals(NONE) ? "none" : Integer.toString(hours);
  }

  /** What it does, as a clause without a subject. */
  public String inWords() {
    if (equals(NONE)) {
      return "gives the oldest job no deadline";
    }
    return equals(AUTO)
        ? "gives the oldest job a deadline that follows easy's longest wait so far"
        : "gives the oldest job a deadline of " + hours + " h, or more in a backlog";
  }
}
