package slotwise.env.workload;

/** Where recorded jobs, or jobsets, are cut into training, validation and test. */
public final class DataSplit {
  /** The fewest that leave something in each part. */
  public static final int FEWEST = 10;

  private DataSplit() {}

  public static int trainingEnd(int size) {
    return (int) (size * 6L / 10);
  }

  public static int testStart(int size) {
    return (int) (size * 7L / 10);
  }
}
